#include <utility>

#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu {
namespace {

// The product may need more than 64 bits.
int64_t SourceOf(int64_t position, int64_t old_length, int64_t new_length) {
  return static_cast<int64_t>(__extension__ static_cast<__int128>(position) * old_length / new_length);
}

// Rows [begin, end) of all the images. A strip of columns has the same sources in every row.
template <size_t kWidth>
void Resize(const NearestKernel& kernel, const Frame& frame, int64_t begin, int64_t end) {
  constexpr int64_t kStrip = 1024;
  const View& self = kernel.self;
  const View& out = kernel.out;
  for (int64_t first = 0; first < out.shape[3]; first += kStrip) {
    const int64_t count = std::min(kStrip, out.shape[3] - first);
    int64_t sources[kStrip];
    for (int64_t i = 0; i < count; ++i)
      sources[i] = SourceOf(first + i, self.shape[3], out.shape[3]) * self.strides[3];
    const int64_t step = out.strides[3];
    const Element<kWidth>* last_source = nullptr;
    Element<kWidth> picked[kStrip];
    for (int64_t row = begin; row < end; ++row) {
      const int64_t y = row % out.shape[2];
      const int64_t image = row / out.shape[2] / out.shape[1];
      const int64_t channel = row / out.shape[2] % out.shape[1];
      const auto* from = frame.Data<const Element<kWidth>>(self) + image * self.strides[0] +
                         channel * self.strides[1] +
                         SourceOf(y, self.shape[2], out.shape[2]) * self.strides[2];
      auto* to = frame.Data<Element<kWidth>>(out) + image * out.strides[0] + channel * out.strides[1] +
                 y * out.strides[2] + first * step;
      if (std::exchange(last_source, from) != from) {
        for (int64_t i = 0; i < count; ++i) picked[i] = from[sources[i]];
      }
      if (step == 1) std::copy_n(picked, count, to);
      for (int64_t i = 0; i < count && step != 1; ++i) to[i * step] = picked[i];
    }
  }
}

}  // namespace

Needs NeedsOf(const NearestKernel& kernel) {
  return {.nanoseconds = 0.4 * static_cast<double>(kernel.out.Count())};
}

void Run(const NearestKernel& kernel, const Frame& frame) {
  const auto resize = VisitType(kernel.out.dtype, [](auto zero) { return Resize<sizeof(zero)>; });
  ParallelShares(kernel.out.shape.Leading(3).Count(), 1, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { resize(kernel, frame, begin, end); });
}

}  // namespace foothill::cpu
