#include "cpu/linalg/jacobi.h"

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/linalg/jacobi.cpp"
#include <hwy/foreach_target.h>

#include "cpu/linalg/lanes-inl.h"

HWY_BEFORE_NAMESPACE();

#include "kernels/linalg/jacobi_sweeps-inl.h"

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

  // Where each lane's matrix starts, in each of the batch's operands.
  using Starts = std::array<Offsets<4>, kLanes<T>>;

  void Load(const Problem<T> first, const Starts& starts) {
    Pointers from;
    for (int64_t lane = 0; lane < kLanes<T>; ++lane) from[lane] = first.a.data + starts[lane][0];
    Real* to = a_;
    for (int64_t j = 0; j < size_.columns; ++j) {
      for (int64_t i = 0; i < size_.rows; ++i, to += kStride) {
        const int64_t at = i * first.a.row_stride + j * first.a.column_stride;
        for (int64_t lane = 0; lane < kLanes<T>; ++lane) {
          const T element = from[lane][at];
          if constexpr (kIsComplex<T>) {
            to[lane] = element.re;
            to[kLanes<T> + lane] = first.conjugate ? -element.im : element.im;
          } else {
            to[lane] = element;
          }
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

  void Store(const Problem<T>& first, const Starts& starts) const {
    for (int64_t j = 0; j < std::max(size_.columns, size_.u_columns); ++j) {
      int64_t places[kLanes<T>];
      for (int64_t lane = 0; lane < kLanes<T>; ++lane)
        places[lane] = j < size_.columns ? static_cast<int64_t>(places_[j * kLanes<T> + lane]) : j;
      const auto column = [&](const Matrix<T>& matrix, int operand) HWY_ATTR {
        Pointers to;
        for (int64_t lane = 0; lane < kLanes<T>; ++lane)
          to[lane] = &matrix(0, places[lane]) + starts[lane][operand];
        return to;
      };
      if (size_.with_vectors())
        StoreColumn(a_ + j * size_.rows * kStride, size_.rows, column(first.u, 2), first.u.row_stride);
      if (j >= size_.columns) continue;
      const Pointers sigma = column(first.sigma, 1);
      for (int64_t lane = 0; lane < kLanes<T>; ++lane)
        *sigma[lane] = FromReal<T>(sigma_[j * kLanes<T> + lane]);
      if (size_.with_vectors())
        StoreColumn(v_ + j * size_.columns * kStride, size_.columns, column(first.v, 3), first.v.row_stride);
    }
  }

 private:
  // One for each lane. With the lanes as the innermost loop, they stay in registers.
  using Pointers = std::array<T*, kLanes<T>>;

  // From one element of a matrix to its next.
  static constexpr int64_t kStride = kPartsOf<T> * kLanes<T>;

  static HWY_INLINE void StoreColumn(const Real* from, int64_t rows, const Pointers to, int64_t stride) {
    for (int64_t i = 0; i < rows; ++i, from += kStride) {
      for (int64_t lane = 0; lane < kLanes<T>; ++lane) {
        if constexpr (kIsComplex<T>) {
          to[lane][i * stride] = {from[lane], from[kLanes<T> + lane]};
        } else {
          to[lane][i * stride] = from[lane];
        }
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
  // Spare lanes repeat the last matrix.
  typename Group<T>::Starts starts;
  for (int64_t lane = 0; lane < kLanes<T>; ++lane)
    starts[lane] = batch.nest.At(std::min(begin + lane, end - 1));

  Scratch scratch(memory);
  Group<T> group(batch.size, scratch);
  group.Load(batch.first, starts);
  if (!group.Solve()) return false;
  group.Store(batch.first, starts);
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
