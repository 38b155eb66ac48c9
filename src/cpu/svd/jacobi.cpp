#include "cpu/svd/jacobi.h"

#include "cpu/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/svd/jacobi.cpp"
#include <hwy/foreach_target.h>

#include "cpu/svd/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

#include "kernels/jacobi_sweeps-inl.h"

namespace foothill::cpu::svd::HWY_NAMESPACE {

// A group of matrices in scratch memory, interleaved so that one vector holds the same part of each.
template <class T>
class Group {
 public:
  using Real = LaneOf<T>;

  Group(const Dimensions& size, Scratch& scratch)
      : size_(size),
        a_(scratch.Take<Real>(size.rows * std::max(size.columns, size.u_columns), kStride)),
        v_(scratch.Take<Real>(size.with_vectors() ? size.columns * size.columns : 0, kStride)),
        sigma_(scratch.Take<Real>(size.columns, kLanes<T>)),
        places_(scratch.Take<Real>(size.columns, kLanes<T>)) {}

  void Clear() { std::fill_n(a_, size_.rows * size_.columns * kStride, Real{0}); }

  void Load(int64_t lane, const Problem<T>& problem) {
    Real* to = a_ + lane;
    for (int64_t j = 0; j < size_.columns; ++j) {
      for (int64_t i = 0; i < size_.rows; ++i, to += kStride) {
        const T element = problem.a(i, j);
        if constexpr (kIsComplex<T>) {
          to[0] = element.re;
          to[kLanes<T>] = problem.conjugate ? -element.im : element.im;
        } else {
          to[0] = element;
        }
      }
    }
  }

  bool Solve() {
    using Solver = Jacobi<VectorLanes<Real>, T>;
    using Number = typename Solver::Number;
    return Solver({static_cast<int>(size_.rows), static_cast<int>(size_.columns),
                   static_cast<int>(size_.u_columns), reinterpret_cast<Number*>(a_),
                   reinterpret_cast<Number*>(v_), reinterpret_cast<Vector<T>*>(sigma_),
                   reinterpret_cast<Vector<T>*>(places_)})
        .Solve();
  }

  void Store(int64_t lane, const Problem<T>& problem) const {
    for (int64_t j = 0; j < size_.columns; ++j) {
      const auto place = static_cast<int64_t>(places_[j * kLanes<T> + lane]);
      problem.sigma(0, place) = FromReal<T>(sigma_[j * kLanes<T> + lane]);
      if (!size_.with_vectors()) continue;
      StoreColumn(a_ + j * size_.rows * kStride + lane, size_.rows, problem.u.From(0, place));
      StoreColumn(v_ + j * size_.columns * kStride + lane, size_.columns, problem.v.From(0, place));
    }
    for (int64_t j = size_.columns; j < size_.u_columns; ++j) {
      StoreColumn(a_ + j * size_.rows * kStride + lane, size_.rows, problem.u.From(0, j));
    }
  }

 private:
  // From one element of a matrix to its next.
  static constexpr int64_t kStride = kPartsOf<T> * kLanes<T>;

  static HWY_INLINE void StoreColumn(const Real* from, int64_t rows, Matrix<T> to) {
    for (int64_t i = 0; i < rows; ++i, from += kStride) {
      if constexpr (kIsComplex<T>) {
        to(i, 0) = {from[0], from[kLanes<T>]};
      } else {
        to(i, 0) = from[0];
      }
    }
  }

  Dimensions size_;
  Real* a_;
  Real* v_;
  Real* sigma_;
  Real* places_;
};

template <class T>
int64_t GroupBytes(const Dimensions& size) {
  Scratch scratch;
  const Group<T> group(size, scratch);
  return scratch.used();
}

template <class T>
bool SolveGroup(const Batch<T>& batch, int64_t begin, int64_t end, std::byte* memory) {
  Offsets<4> offsets[kLanes<T>];
  int64_t count = 0;
  ForEach(batch.nest, begin, end, [&](const Offsets<4>& at) { offsets[count++] = at; });

  Scratch scratch(memory);
  Group<T> group(batch.size, scratch);
  if (count < kLanes<T>) group.Clear();
  for (int64_t lane = 0; lane < count; ++lane) group.Load(lane, batch.At(offsets[lane]));
  if (!group.Solve()) return false;
  for (int64_t lane = 0; lane < count; ++lane) group.Store(lane, batch.At(offsets[lane]));
  return true;
}

template <class T>
constexpr JacobiRoute<T> kJacobiRoute{kLanes<T>, GroupBytes<T>, SolveGroup<T>};

const PerType<JacobiRoute>* JacobiRoutes() {
  static constexpr PerType<JacobiRoute> kRoutes{kJacobiRoute<float>, kJacobiRoute<double>,
                                                kJacobiRoute<Complex<float>>, kJacobiRoute<Complex<double>>};
  return &kRoutes;
}

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu::svd {

HWY_EXPORT(JacobiRoutes);

const PerType<JacobiRoute>& JacobiRoutes() { return *HWY_DYNAMIC_DISPATCH(JacobiRoutes)(); }

}  // namespace foothill::cpu::svd
#endif
