#include "cpu/linalg/householder.h"

#include <atomic>

#include "cpu/device/simd.h"
#include "cpu/linalg/bidiagonal.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/linalg/householder.cpp"
#include <hwy/foreach_target.h>

#include "cpu/linalg/band-inl.h"
#include "cpu/linalg/band_reducer-inl.h"
#include "cpu/linalg/bidiagonalizer-inl.h"
#include "cpu/linalg/triangularizer-inl.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// Bidiagonalises A and solves that.
template <class T>
class SquareStage {
 public:
  SquareStage(Scratch& scratch, const Dimensions& size, int workers)
      : size_(size),
        workers_(workers),
        reduction_(scratch, size.rows, size.columns),
        core_(scratch, size.columns, size.with_vectors(), workers),
        panels_(scratch, size.with_vectors() ? workers : 0, size.rows) {}

  // Returns the singular values.
  const LaneOf<T>* Solve(const Source<T>& a, const Matrix<T>& u, const Matrix<T>& v) {
    const int64_t n = size_.columns;
    reduction_.Run(a, core_.diagonal(), core_.above(), workers_);
    core_.Solve();
    if (!size_.with_vectors()) return core_.diagonal();

    reduction_.q().Seal(0, n);
    reduction_.p().Seal(0, n - 1);
    const int64_t thin = CeilDiv(n, kPanelWidth<T>);
    const int64_t extra = CeilDiv(size_.u_columns - n, kPanelWidth<T>);
    ParallelFor(2 * thin + extra, workers_, [&](int64_t task, int worker) HWY_ATTR {
      if (task < extra) {
        const int64_t j = n + task * kPanelWidth<T>;
        return ExportColumns(reduction_.q(), j, std::min(kPanelWidth<T>, size_.rows - j), u.From(0, j),
                             panels_[worker]);
      }
      // Alternating keeps two threads from writing next to each other.
      const bool left = (task - extra) % 2 == 0;
      const int64_t j = (task - extra) / 2 * kPanelWidth<T>;
      Expand(left ? reduction_.q() : reduction_.p(), (left ? core_.u() : core_.v()).From(0, j), n,
             std::min(kPanelWidth<T>, n - j), (left ? u : v).From(0, j), panels_[worker]);
    });
    return core_.diagonal();
  }

 private:
  Dimensions size_;
  int workers_;
  Bidiagonalizer<T> reduction_;
  BidiagonalSvd<LaneOf<T>> core_;
  Panels<T> panels_;
};

// The singular values alone, by way of a band. Memory bounds the direct way, once A has outgrown the cache.
template <class Real>
class BandStage {
 public:
  static bool Suits(const Dimensions& size) {
    constexpr int64_t kFewestColumns = sizeof(Real) == 4 ? 1280 : 896;  // About 6 MiB.
    return !size.with_vectors() && size.columns >= kFewestColumns;
  }

  BandStage(Scratch& scratch, const Dimensions& size, int workers)
      : reducer_(scratch, size.rows, size.columns, workers),
        band_(scratch, size.columns),
        core_(scratch, size.columns, /*with_vectors=*/false, workers) {}

  const Real* Solve(const Source<Real>& a, const Matrix<Real>& /*u*/, const Matrix<Real>& /*v*/) {
    reducer_.Run(a, band_.Cleared());
    band_.Bidiagonalize(core_.diagonal(), core_.above());
    core_.Solve();
    return core_.diagonal();
  }

 private:
  BandReducer<Real> reducer_;
  Band<Real> band_;
  BidiagonalSvd<Real> core_;
};

// Calls visit(stage) with the one that solves a matrix that is not tall.
template <class T, class Visit>
auto VisitLastStage(Scratch& scratch, const Dimensions& size, int workers, const Visit& visit) {
  if constexpr (!kIsComplex<T>) {
    if (BandStage<T>::Suits(size)) return visit(BandStage<T>(scratch, size, workers));
  }
  return visit(SquareStage<T>(scratch, size, workers));
}

// Cuts a tall A into slabs of rows that fit in the cache, and factors each as Q R. The triangles, stacked,
// have A's singular values and its V in far fewer rows.
template <class T>
class TallStage {
 public:
  static bool Suits(const Dimensions& size) {
    return size.rows >= size.columns + size.columns / 2 && size.rows >= 64;
  }

  TallStage(Scratch& scratch, const Dimensions& size, int workers)
      : size_(size),
        workers_(workers),
        slabs_(std::max<int64_t>(size.rows / std::max(8 * size.columns, kFewestSlabRows), 1)),
        tallest_(CeilDiv(size.rows, slabs_)),
        // With few slabs the threads share each, and otherwise each takes its own.
        teams_(slabs_ >= workers || size.columns < 4 * kPanelWidth<T>
                   ? static_cast<int>(std::min<int64_t>(workers, slabs_))
                   : 1),
        stack_{slabs_ * size.columns, size.columns,
               size.u_columns > size.columns ? slabs_ * size.columns : size.u_columns},
        triangles_{scratch.Take<T>(stack_.rows, stack_.columns), stack_.columns, 1},
        stack_u_{scratch.Take<T>(stack_.rows, stack_.u_columns), stack_.u_columns, 1},
        reflectors_(scratch, size.with_vectors() ? slabs_ : teams_, size.columns, tallest_),
        triangularizers_(scratch, teams_, tallest_, size.columns),
        panels_(scratch, size.with_vectors() ? workers : 0, tallest_) {}

  const Dimensions& stack() const { return stack_; }
  const Matrix<T>& triangles() const { return triangles_; }
  const Matrix<T>& stack_u() const { return stack_u_; }

  void Reduce(const Source<T>& a) const {
    ParallelFor(slabs_, teams_, [&](int64_t slab, int team) HWY_ATTR {
      const Reflectors<T> q = reflectors_.At(size_.with_vectors() ? slab : team, size_.columns, Height(slab));
      triangularizers_.At(team, tallest_, size_.columns)
          .Run(a.From(Top(slab), 0), q, triangles_.From(slab * size_.columns, 0), teams_ == 1 ? workers_ : 1);
    });
  }

  // Turns the stack's U into A's. A full U goes on with the columns of each slab's Q that its R does not use.
  void Restore(const Matrix<T>& u) const {
    const int64_t n = size_.columns;
    const int64_t shared = CeilDiv(stack_.u_columns, kPanelWidth<T>);
    const int64_t own = size_.u_columns > n ? CeilDiv(tallest_ - n, kPanelWidth<T>) : 0;
    ParallelRanges(
        slabs_ * (shared + own), 1, workers_, [&](int64_t begin, int64_t end, int worker) HWY_ATTR {
          for (int64_t task = begin; task < end; ++task) {
            const int64_t slab = task / (shared + own);
            const int64_t panel = task % (shared + own);
            const Reflectors<T> q = reflectors_.At(slab, n, Height(slab));
            if (panel < shared) {
              const int64_t j = panel * kPanelWidth<T>;
              Expand(q, stack_u_.From(slab * n, j), n, std::min(kPanelWidth<T>, stack_.u_columns - j),
                     u.From(Top(slab), j), panels_[worker]);
            } else if (const int64_t j = n + (panel - shared) * kPanelWidth<T>; j < q.length()) {
              ExportColumns(q, j, std::min(kPanelWidth<T>, q.length() - j),
                            u.From(Top(slab), OwnColumn(slab) + j - n), panels_[worker]);
            }
          }
        });
    if (own > 0 && slabs_ > 1) ClearOtherSlabsColumns(u);
  }

 private:
  static constexpr int64_t kFewestSlabRows = 512;

  int64_t Top(int64_t slab) const {
    return slab * (size_.rows / slabs_) + std::min(slab, size_.rows % slabs_);
  }
  int64_t Height(int64_t slab) const { return Top(slab + 1) - Top(slab); }

  // The first column of a full U that belongs to this slab alone.
  int64_t OwnColumn(int64_t slab) const { return stack_.rows + Top(slab) - slab * size_.columns; }

  void ClearOtherSlabsColumns(const Matrix<T>& u) const {
    ParallelFor(slabs_, workers_, [&](int64_t slab, int) HWY_ATTR {
      Fill(u.From(Top(slab), OwnColumn(0)), Height(slab), OwnColumn(slab) - OwnColumn(0), T{});
      if (slab + 1 < slabs_)
        Fill(u.From(Top(slab), OwnColumn(slab + 1)), Height(slab), size_.rows - OwnColumn(slab + 1), T{});
    });
  }

  Dimensions size_;
  int workers_;
  int64_t slabs_;
  int64_t tallest_;
  int teams_;
  Dimensions stack_;
  Matrix<T> triangles_;
  Matrix<T> stack_u_;
  Regions<Reflectors<T>> reflectors_;
  Regions<Triangularizer<T>> triangularizers_;
  Panels<T> panels_;
};

template <class T>
int64_t ScratchBytes(const Dimensions& size, int workers) {
  Scratch scratch;
  Dimensions rest = size;
  while (TallStage<T>::Suits(rest)) rest = TallStage<T>(scratch, rest, workers).stack();
  return VisitLastStage<T>(scratch, rest, workers, [&](const auto& /*stage*/) { return scratch.used(); });
}

// Returns the singular values.
template <class T>
const LaneOf<T>* SolveScaled(const Dimensions& size, const Source<T>& a, const Matrix<T>& u,
                             const Matrix<T>& v, int workers, Scratch& scratch) {
  if (!TallStage<T>::Suits(size))
    return VisitLastStage<T>(scratch, size, workers,
                             [&](auto stage) HWY_ATTR { return stage.Solve(a, u, v); });
  const TallStage<T> stage(scratch, size, workers);
  stage.Reduce(a);
  const LaneOf<T>* sigma =
      SolveScaled(stage.stack(), {stage.triangles()}, stage.stack_u(), v, workers, scratch);
  if (size.with_vectors()) stage.Restore(u);
  return sigma;
}

// A normal power of two that is close to the largest element, or infinity if some element is not finite.
template <class T>
LaneOf<T> UnitOf(const Dimensions& size, const Matrix<T>& a, int workers) {
  using Real = LaneOf<T>;
  constexpr int64_t kGrain = 256;
  std::atomic<Real> unit = std::numeric_limits<Real>::min();
  ParallelRanges(size.rows, kGrain, workers, [&](int64_t begin, int64_t end, int) HWY_ATTR {
    const Real found = LargestBinade(a.From(begin, 0), end - begin, size.columns) / 2;
    for (Real known = unit; known < found && !unit.compare_exchange_weak(known, found);) {
    }
  });
  return unit;
}

template <class T>
void Solve(const Dimensions& size, const Problem<T>& problem, int workers, std::byte* memory) {
  using Real = LaneOf<T>;
  const Real unit = UnitOf(size, problem.a, workers);
  if (std::isinf(unit)) {
    Fill(problem.sigma, 1, size.columns, FromReal<T>(kNan<Real>));
    if (!size.with_vectors()) return;
    Fill(problem.u, size.rows, size.u_columns, FromReal<T>(kNan<Real>, kNan<Real>));
    Fill(problem.v, size.columns, size.columns, FromReal<T>(kNan<Real>, kNan<Real>));
    return;
  }
  Scratch scratch(memory);
  const Real* sigma =
      SolveScaled(size, {problem.a, 1 / unit, problem.conjugate}, problem.u, problem.v, workers, scratch);
  for (int64_t j = 0; j < size.columns; ++j) problem.sigma(0, j) = FromReal<T>(sigma[j] * unit);
}

template <class T>
constexpr HouseholderRoute<T> kHouseholderRoute{ScratchBytes<T>, Solve<T>};

const PerType<HouseholderRoute>* HouseholderRoutes() {
  static constexpr PerType<HouseholderRoute> kRoutes{kHouseholderRoute<float>, kHouseholderRoute<double>,
                                                     kHouseholderRoute<Complex<float>>,
                                                     kHouseholderRoute<Complex<double>>};
  return &kRoutes;
}

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu::svd {

HWY_EXPORT(HouseholderRoutes);

const PerType<HouseholderRoute>& HouseholderRoutes() { return *HWY_DYNAMIC_DISPATCH(HouseholderRoutes)(); }

}  // namespace foothill::cpu::svd
#endif
