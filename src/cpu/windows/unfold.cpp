#include "core/layout.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"
#include "cpu/windows/taps.h"

namespace foothill::cpu {

Needs NeedsOf(const UnfoldKernel& kernel) {
  return {.nanoseconds = static_cast<double>(kernel.out.Count()) *
                         (0.3 + 20 / static_cast<double>(kernel.out.shape[5]))};
}

// A row of windows at a time, for one tap of one channel.
void Run(const UnfoldKernel& kernel, const Frame& frame) {
  const View& self = kernel.self;
  const View& out = kernel.out;
  const Window& down = kernel.windows[0];
  const Window& across = kernel.windows[1];
  const CopyRun copy(self.dtype, out.dtype);
  const CopyRun fill(out.dtype, out.dtype);
  const Complex<double> zero = {};

  // Three more operands count the two taps and the row of windows.
  const View planes = {.shape = {}, .strides = {self.strides[0], self.strides[1]}};
  View counters[3];
  for (int i = 0; i < 3; ++i) counters[i].strides[2 + i] = 1;
  const Nest<5> rows = MakeNest<5>(
      out.shape.Leading(5), {&out, &planes, &counters[0], &counters[1], &counters[2]}, Order::kLogical);
  const auto unfold_row = [&](const Offsets<5>& at) {
    const auto [to, plane, tap_down, tap_across, window_row] = at;
    const auto target = [&, start = to](int64_t window) {
      return frame.Data(out) + (start + window * out.strides[5]) * copy.to_width();
    };
    const int64_t count = out.shape[5];
    const int64_t y = down.Position(window_row, tap_down);
    const WindowSpan inside =
        WhereTapIsInside(across, tap_across, 0 <= y && y < self.shape[2] ? self.shape[3] : 0, {0, count});
    if (inside.begin > 0) fill(&zero, 0, target(0), out.strides[5], inside.begin);
    if (inside.end < count) fill(&zero, 0, target(inside.end), out.strides[5], count - inside.end);
    if (inside.count() == 0) return;
    const int64_t from =
        plane + y * self.strides[2] + across.Position(inside.begin, tap_across) * self.strides[3];
    copy(frame.Data(self) + from * copy.from_width(),
         inside.count() > 1 ? across.stride * self.strides[3] : 0, target(inside.begin), out.strides[5],
         inside.count());
  };
  ParallelShares(rows.count, 1, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { ForEach(rows, begin, end, unfold_row); });
}

}  // namespace foothill::cpu
