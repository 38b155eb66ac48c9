#include <cmath>

#include "core/layout.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"

namespace foothill::cpu {
namespace {

constexpr int kFirstImageAxis = 2;

// The positions of a window along one axis that are not padding. Dilation can leave none.
struct Positions {
  Positions(const ArgPoolKernel& kernel, int image_axis, int64_t window) {
    const int64_t length = kernel.self.shape[kFirstImageAxis + image_axis];
    if (kernel.is_adaptive) {
      const AdaptiveSpan span(window, kernel.out.shape[kFirstImageAxis + image_axis], length);
      first = span.first;
      end = span.end;
      return;
    }
    const Window& taps = kernel.windows[image_axis];
    step = taps.dilation;
    first = taps.Position(window, 0);
    if (first < 0) first += RoundUp(-first, step);
    end = std::min(length, taps.Position(window, taps.taps - 1) + 1);
  }

  int64_t first;
  int64_t end;
  int64_t step = 1;
};

template <class T>
int64_t PlaceOfLargest(const View& self, const T* image, Positions depths, Positions rows,
                       Positions columns) {
  T best = 0;
  int64_t place = -1;
  for (int64_t z = depths.first; z < depths.end; z += depths.step) {
    for (int64_t y = rows.first; y < rows.end; y += rows.step) {
      const T* row = image + z * self.strides[2] + y * self.strides[3];
      const int64_t row_place = (z * self.shape[3] + y) * self.shape[4];
      for (int64_t x = columns.first; x < columns.end; x += columns.step) {
        const T element = row[x * self.strides[4]];
        const bool wins = (element > best) | std::isnan(element) | (place < 0);
        best = wins ? element : best;
        place = wins ? row_place + x : place;
      }
    }
  }
  return std::max<int64_t>(place, 0);
}

template <class T>
void Pool(const ArgPoolKernel& kernel, const Frame& frame) {
  const View& self = kernel.self;
  const View& out = kernel.out;
  const Shape rows = out.shape.Leading(4);
  ParallelRanges(
      rows.Count(), 1, WorkersFor(NeedsOf(kernel).nanoseconds), [&](int64_t begin, int64_t end, int) {
        for (int64_t row = begin; row < end; ++row) {
          const Shape at = Unravel(row, rows);
          const T* image = frame.Data<const T>(self) + at[0] * self.strides[0] + at[1] * self.strides[1];
          auto* places = frame.Data<int64_t>(out);
          for (int axis = 0; axis < rows.rank; ++axis) places += at[axis] * out.strides[axis];
          const Positions depths(kernel, 0, at[2]);
          const Positions heights(kernel, 1, at[3]);
          for (int64_t x = 0; x < out.shape[4]; ++x)
            places[x * out.strides[4]] = PlaceOfLargest(self, image, depths, heights, {kernel, 2, x});
        }
      });
}

}  // namespace

Needs NeedsOf(const ArgPoolKernel& kernel) {
  return {.nanoseconds =
              3 * static_cast<double>(kernel.self.Count()) + 10 * static_cast<double>(kernel.out.Count())};
}

void Run(const ArgPoolKernel& kernel, const Frame& frame) {
  kernel.self.dtype == DType::kFloat ? Pool<float>(kernel, frame) : Pool<double>(kernel, frame);
}

}  // namespace foothill::cpu
