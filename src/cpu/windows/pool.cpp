// For a row of windows, it first combines the image's rows that they span, and then each window's columns.
#include <cmath>
#include <limits>

#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/shares.h"
#include "cpu/windows/taps.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/windows/pool.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// The largest T, or their mean, which is summed in double.
template <class T, bool kIsMean>
class Pool {
 public:
  static void Run(const PoolKernel& kernel, const Frame& frame, int workers) {
    const Pool pool(kernel, frame);
    const Shape& shape = kernel.out.shape;
    ParallelShares(shape.Leading(3).Count(), 1, workers, [&](int64_t begin, int64_t end, int) {
      Shape at = Unravel(begin, shape.Leading(3));
      for (int64_t row = begin; row < end; ++row) {
        for (int64_t first = 0; first < shape[3]; first += kMost)
          pool.PoolWindows(at, {first, std::min(shape[3], first + kMost)});
        for (int axis = 2; axis >= 0 && ++at[axis] == shape[axis]; --axis) at[axis] = 0;
      }
    });
  }

 private:
  using Total = std::conditional_t<kIsMean, double, T>;

  static constexpr int64_t kMost = BlockBuffer::kBytes / sizeof(double);
  static constexpr Total kStart = kIsMean                 ? 0
                                  : std::is_integral_v<T> ? std::numeric_limits<T>::lowest()
                                                          : -std::numeric_limits<T>::infinity();

  Pool(const PoolKernel& kernel, const Frame& frame)
      : kernel_(kernel),
        self_(kernel.self, frame, kTypeOf<T>),
        out_(kernel.out, frame, kTypeOf<Total>, Stores::kCached) {}

  // A NaN wins a comparison.
  static HWY_INLINE Total Combine(Total total, Total term) {
    if (kIsMean) return total + term;
    return term > total || std::isnan(term) ? term : total;
  }

  template <class Term>
  static HWY_INLINE void CombineEach(Total* HWY_RESTRICT totals, const Term* HWY_RESTRICT terms,
                                     int64_t stride, int64_t count) {
    for (int64_t i = 0; i < count; ++i) totals[i] = Combine(totals[i], terms[i * stride]);
  }

  // The positions of a window's taps that lie in [low, high).
  static WindowSpan Clipped(const Window& window, int64_t index, int64_t low, int64_t high) {
    return {std::max(window.Position(index, 0), low), std::min(window.Position(index, window.taps), high)};
  }

  double TapsCounted(int axis, int64_t index) const {
    const Window& window = kernel_.windows[axis];
    const int64_t margin = kernel_.counts_padding ? window.before : 0;
    return static_cast<double>(
        Clipped(window, index, -margin, kernel_.self.shape[2 + axis] + margin).count());
  }

  // `columns` has the totals of `count` columns, and `window` counts positions from the first of them.
  static HWY_INLINE void CombineAcross(const Total* columns, int64_t count, const Window& window,
                                       WindowSpan windows, Total* totals) {
    if (window.taps > windows.count()) {
      for (int64_t i = windows.begin; i < windows.end; ++i, ++totals) {
        const WindowSpan taps = Clipped(window, i, 0, count);
        for (int64_t x = taps.begin; x < taps.end; ++x) *totals = Combine(*totals, columns[x]);
      }
      return;
    }
    for (int64_t tap = 0; tap < window.taps; ++tap) {
      const WindowSpan inside = WhereTapIsInside(window, tap, count, windows);
      if (inside.count() == 0) continue;
      Total* first = totals + inside.begin - windows.begin;
      const Total* terms = columns + window.Position(inside.begin, tap);
      // The usual strides are spelt out, so that they get vectors.
      window.stride == 1   ? CombineEach(first, terms, 1, inside.count())
      : window.stride == 2 ? CombineEach(first, terms, 2, inside.count())
                           : CombineEach(first, terms, window.stride, inside.count());
    }
  }

  // `at` is the image, the channel and the row of windows.
  HWY_NOINLINE void PoolWindows(const Shape& at, WindowSpan windows) const {
    const View& self = kernel_.self;
    const Window& across = kernel_.windows[1];
    const WindowSpan rows = Clipped(kernel_.windows[0], at[2], 0, self.shape[2]);
    const int64_t end = Clipped(across, windows.end - 1, 0, self.shape[3]).end;
    Total totals[kMost];
    std::fill_n(totals, windows.count(), kStart);
    for (int64_t x = Clipped(across, windows.begin, 0, end).begin; x < end; x += kMost) {
      const int64_t count = std::min(kMost, end - x);
      Total columns[kMost];
      std::fill_n(columns, count, kStart);
      for (int64_t y = rows.begin; y < rows.end; ++y) {
        BlockBuffer room;
        const int64_t first =
            at[0] * self.strides[0] + at[1] * self.strides[1] + y * self.strides[2] + x * self.strides[3];
        CombineEach(columns, self_.Read({first, count, self.strides[3]}, room).template Row<T>(0), 1, count);
      }
      CombineAcross(columns, count, {across.taps, across.stride, 1, across.before + x}, windows, totals);
    }
    if constexpr (kIsMean) {
      const double down = TapsCounted(0, at[2]);
      for (int64_t i = 0; i < windows.count(); ++i)
        totals[i] /= kernel_.divisor != 0 ? static_cast<double>(kernel_.divisor)
                                          : down * TapsCounted(1, windows.begin + i);
    }
    const PerAxis& strides = kernel_.out.strides;
    const int64_t first =
        at[0] * strides[0] + at[1] * strides[1] + at[2] * strides[2] + windows.begin * strides[3];
    out_.Write({first, windows.count(), strides[3]},
               [&](RowsOut out) { std::copy_n(totals, windows.count(), out.Row<Total>(0)); });
  }

  const PoolKernel& kernel_;
  BlockReader self_;
  BlockWriter out_;
};

void PoolAny(const PoolKernel& kernel, const Frame& frame, int workers) {
  const bool is_double = kernel.self.dtype == DType::kDouble;
  const auto run = kernel.result == PoolKernel::Result::kMean
                       ? (is_double ? Pool<double, true>::Run : Pool<float, true>::Run)
                   : kIntegerTypes.Has(kernel.self.dtype) ? Pool<int64_t, false>::Run
                   : is_double                            ? Pool<double, false>::Run
                                                          : Pool<float, false>::Run;
  run(kernel, frame, workers);
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(PoolAny);

Needs NeedsOf(const PoolKernel& kernel) {
  const auto rows = static_cast<double>(kernel.out.shape.Leading(3).Count());
  const auto taps_down = static_cast<double>(std::min(kernel.windows[0].taps, kernel.self.shape[2]));
  const auto taps_across = static_cast<double>(std::min(kernel.windows[1].taps, kernel.self.shape[3]));
  return {.nanoseconds = rows * (40 + 0.2 * taps_down * static_cast<double>(kernel.self.shape[3]) +
                                 0.3 * taps_across * static_cast<double>(kernel.out.shape[3]))};
}

void Run(const PoolKernel& kernel, const Frame& frame) {
  HWY_DYNAMIC_DISPATCH(PoolAny)(kernel, frame, WorkersFor(NeedsOf(kernel).nanoseconds));
}

}  // namespace foothill::cpu
#endif
