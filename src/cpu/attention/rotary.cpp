#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/shares.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/attention/rotary.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// The pairs of a block, `kStep` floats apart.
template <int kStep, class Float>
struct Pairs {
  template <class Rows>
  explicit Pairs(Rows rows)
      : first(rows.template Row<float>(0)), second(kStep == 2 ? first + 1 : rows.template Row<float>(1)) {}

  Float* first;
  Float* second;
};

template <int kIn, int kOut>
HWY_NOINLINE void Turn(RowsIn x_rows, RowsIn cos_rows, RowsIn sin_rows, int64_t count,
                       float* HWY_RESTRICT out) {
  const Pairs<kIn, const float> x(x_rows);
  const Pairs<kOut, const float> cos(cos_rows);
  const Pairs<kOut, const float> sin(sin_rows);
  const int64_t second = kOut == 2 ? 1 : count;
  for (int64_t i = 0; i < count; ++i) {
    const float a = x.first[i * kIn];
    const float b = x.second[i * kIn];
    const int64_t at = i * kOut;
    out[at] = a * cos.first[at] - b * sin.first[at];
    out[at + second] = b * cos.second[at] + a * sin.second[at];
  }
}

decltype(&Turn<1, 1>) ChooseTurn(const RotaryKernel& kernel) {
  using enum RotaryKernel::Pairs;
  return kernel.pairs_in == kInHalves ? Turn<1, 1> : kernel.pairs_out == kInHalves ? Turn<2, 1> : Turn<2, 2>;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(ChooseTurn);

Needs NeedsOf(const RotaryKernel& kernel) {
  return {.nanoseconds = 0.6 * static_cast<double>(kernel.shape.Count())};
}

// Both of a pair are read before either is written, so the output may be the input.
void Run(const RotaryKernel& kernel, const Frame& frame) {
  constexpr int64_t kMostPairs = BlockBuffer::kBytes / sizeof(float) / 2;
  const int last = kernel.shape.rank - 1;
  const int64_t pairs = kernel.shape[last] / 2;
  const View views[] = {kernel.out.As(kernel.shape), kernel.x.As(kernel.shape), kernel.cos.As(kernel.shape),
                        kernel.sin.As(kernel.shape)};
  const Fibers<4> rows = MakeFibers<4>({&views[0], &views[1], &views[2], &views[3]}, last);
  const BlockWriter out(views[0], frame, DType::kFloat, Stores::kCached);
  const BlockReader x(views[1], frame, DType::kFloat);
  const BlockReader cos(views[2], frame, DType::kFloat);
  const BlockReader sin(views[3], frame, DType::kFloat);
  const auto turn = HWY_DYNAMIC_DISPATCH(ChooseTurn)(kernel);
  const auto turn_row = [&](const Offsets<4>& start) {
    for (int64_t first = 0; first < pairs; first += kMostPairs) {
      const int64_t count = std::min(kMostPairs, pairs - first);
      const auto block = [&](int operand, RotaryKernel::Pairs where) {
        const int64_t stride = rows.strides[operand];
        return where == RotaryKernel::Pairs::kSideBySide
                   ? Block{start[operand] + 2 * first * stride, 2 * count, stride}
                   : Block{start[operand] + first * stride, count, stride, 2, pairs * stride};
      };
      BlockBuffer rooms[4];
      turn(x.Read(block(1, kernel.pairs_in), rooms[1]), cos.Read(block(2, kernel.pairs_out), rooms[2]),
           sin.Read(block(3, kernel.pairs_out), rooms[3]), count, reinterpret_cast<float*>(rooms[0].bytes));
      out.Deliver(rooms[0], block(0, kernel.pairs_out));
    }
  };
  ParallelShares(rows.starts.count, 1, WorkersFor(NeedsOf(kernel).nanoseconds),
                 [&](int64_t begin, int64_t end, int) { ForEach(rows.starts, begin, end, turn_row); });
}

}  // namespace foothill::cpu
#endif
