// Householder QR, a panel at a time.

#if defined(FOOTHILL_CPU_SVD_TRIANGULARIZER_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_TRIANGULARIZER_INL_H_
#undef FOOTHILL_CPU_SVD_TRIANGULARIZER_INL_H_
#else
#define FOOTHILL_CPU_SVD_TRIANGULARIZER_INL_H_
#endif

#include "cpu/device/thread_pool.h"
#include "cpu/linalg/reflectors-inl.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// A = Q R.
template <class T>
class Triangularizer {
 public:
  Triangularizer(Scratch& scratch, int64_t most_rows, int64_t columns)
      : columns_(columns),
        panel_count_(CeilDiv(columns, kPanelWidth<T>)),
        later_panels_(scratch, panel_count_ - 1, most_rows) {}

  void Run(const Source<T>& a, const Reflectors<T>& q, const Matrix<T>& r, int workers) const {
    q.Clear();
    Fill(r, columns_, columns_, T{});
    ParallelFor(panel_count_, workers, [&](int64_t p, int) HWY_ATTR {
      if (p > 0) return Import(a.From(0, p * kPanelWidth<T>), q.length(), WidthOf(p), Panel(p));
      Import(a.Transposed(), WidthOf(0), q.length(), q.vectors());
      Factor(0, q, r);
    });
    for (int64_t next = 1; next < panel_count_; ++next) {
      const int64_t end = next * kPanelWidth<T>;
      // The next panel is factored while the other threads still update those after it.
      ParallelFor(panel_count_ - next, workers, [&](int64_t task, int) HWY_ATTR {
        q.ApplyAdjoint(end - kPanelWidth<T>, end, Panel(next + task));
        if (task > 0) return;
        Unload(next, q, r);
        Factor(next, q, r);
      });
    }
  }

 private:
  int64_t WidthOf(int64_t p) const { return std::min(kPanelWidth<T>, columns_ - p * kPanelWidth<T>); }
  Planar<T> Panel(int64_t p) const { return later_panels_[p - 1]; }

  // Moves a panel's finished rows into R, and the rest of each column into its reflector's vector.
  HWY_NOINLINE void Unload(int64_t p, const Reflectors<T>& q, const Matrix<T>& r) const {
    constexpr int64_t kTile = 128;
    const int64_t first = p * kPanelWidth<T>;
    const Planar<T> panel = Panel(p);
    Export(panel, first, WidthOf(p), r.From(0, first));
    for (int64_t top = first; top < q.length(); top += kTile) {
      const int64_t bottom = std::min(q.length(), top + kTile);
      for (int64_t j = 0; j < WidthOf(p); ++j) {
        const Row<T> column = q.vector(first + j);
        for (int64_t i = top; i < bottom; ++i) column.Set(i, panel[i].Get(j));
      }
    }
  }

  // Turns those vectors into reflectors. Lanes run down the columns here, so a narrow matrix wastes none.
  HWY_NOINLINE void Factor(int64_t p, const Reflectors<T>& q, const Matrix<T>& r) const {
    const int64_t first = p * kPanelWidth<T>;
    const int64_t end = first + WidthOf(p);
    for (int64_t k = first; k < end; ++k) {
      const Row<T> column = q.vector(k);
      for (int64_t i = first; i < k; ++i) q.ApplyAdjoint(i, column);
      for (int64_t i = first; i < k; ++i) {
        r(i, k) = column.Get(i);
        column.Set(i, T{});
      }
      r(k, k) = FromReal<T>(q.Make(k, k));
    }
    q.Seal(first, end);
  }

  int64_t columns_;
  int64_t panel_count_;
  Panels<T> later_panels_;  // The first goes straight into the vectors.
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
