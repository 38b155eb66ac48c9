#include "core/convert.h"
#include "cpu/elementwise/bound_kernel.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::elementwise {
namespace {

class RunFeeder {
 public:
  explicit RunFeeder(const BoundKernel& bound)
      : bound_(bound), stores_(bound.loop.can_stream ? bound.ChooseStores() : Stores::kCached) {}

  void Feed(int workers) const {
    const auto& nest = bound_.kernel.nest;
    if (nest.depth == 1 && workers == 1 && stores_ == Stores::kCached) return FeedRun({}, nest.count);
    ParallelShares(nest.count, kCacheLine, workers, [&](int64_t begin, int64_t end, int) {
      ForEachRun(nest, begin, end, [&](const Offsets<kOperands>& at, int64_t count) { FeedRun(at, count); });
      FinishStores(stores_);
    });
  }

 private:
  // Each dense row's pitch is the width of its elements, which the loop of a single row does not read.
  void FeedRun(const Offsets<kOperands>& at, int64_t count) const {
    const ElementwiseKernel& kernel = bound_.kernel;
    LoopRows rows;
    bound_.SetScalars(rows);
    rows.rows = 1;
    ElementwiseKernel::Value repeated[kOperands];
    for (const int operand : bound_.Tensors()) {
      const int64_t width = SizeOf(kernel.places[operand].dtype);
      rows.operands[operand] = {bound_.data[operand] + at[operand] * width, width, false};
      if (operand >= kFirstInput && kernel.nest.inner().strides[operand] == 0)
        rows.operands[operand] = Repeated(operand, rows.operands[operand].first, repeated[operand]);
    }
    if (stores_ == Stores::kStreaming) {
      const LoopRows::Rows& out = rows.operands[0];
      const int64_t head = std::min(count, BytesToLine(out.first) / out.pitch);
      const int64_t whole_lines = (count - head) & -(kCacheLine / out.pitch);
      for (const auto& [some, stores] :
           {std::pair(head, Stores::kCached), {whole_lines, Stores::kStreaming}}) {
        Take(rows, some, stores);
        for (const int operand : bound_.Tensors())
          rows.operands[operand].first += some * rows.operands[operand].pitch;
        count -= some;
      }
    }
    Take(rows, count, Stores::kCached);
  }

  // An input's one element, in `room` and in the type that the functor takes.
  [[gnu::noinline]] LoopRows::Rows Repeated(int operand, const std::byte* from,
                                            ElementwiseKernel::Value& room) const {
    const DType type = bound_.kernel.TypeOf(operand);
    Scalar element = {bound_.kernel.places[operand].dtype};
    std::memcpy(element.bytes, from, SizeOf(element.dtype));
    room = BitCast<ElementwiseKernel::Value>(
        (element.dtype == type ? element : ConvertScalar(element, type)).bytes);
    return {reinterpret_cast<std::byte*>(&room), 0, true};
  }

  // Computes the first `count` elements.
  void Take(LoopRows& rows, int64_t count, Stores stores) const {
    rows.count = count & -bound_.loop.step;
    rows.streams = stores == Stores::kStreaming;
    if (rows.count > 0) bound_.loop.run(bound_.kernel, rows);
    if (rows.count < count) TakeRaggedEnd(rows, count - rows.count);
  }

  // The elements that follow the rows go through the same loop, so their bits do not depend on their place.
  void TakeRaggedEnd(const LoopRows& rows, int64_t count) const {
    alignas(kCacheLine) std::byte staged[kOperands][Loop::kMostStepBytes];
    LoopRows step = rows;
    step.count = bound_.loop.step;
    for (const int operand : bound_.Tensors()) {
      const auto [first, width, repeats] = rows.operands[operand];
      if (repeats) continue;
      step.operands[operand].first = staged[operand];
      if (operand < kFirstInput) continue;
      std::memset(staged[operand], 0, Loop::kMostStepBytes);
      std::memcpy(staged[operand], first + rows.count * width, count * width);
    }
    bound_.loop.run(bound_.kernel, step);
    for (int output = 0; output < bound_.kernel.operation.outputs; ++output) {
      const LoopRows::Rows& out = rows.operands[output];
      std::memcpy(out.first + rows.count * out.pitch, staged[output], count * out.pitch);
    }
  }

  const BoundKernel& bound_;
  Stores stores_;
};

}  // namespace

bool SuitsRuns(const BoundKernel& bound) {
  constexpr int64_t kShortestRun = 512;
  const auto& nest = bound.kernel.nest;
  if (nest.depth > 1 && nest.inner().size < kShortestRun) return false;
  return std::ranges::all_of(bound.Tensors(), [&](int operand) {
    const Place& place = bound.kernel.places[operand];
    const int64_t stride = nest.inner().strides[operand];
    if (place.through != place.dtype) return false;
    if (stride == 0 && operand >= kFirstInput) return true;
    return (stride == 1 || nest.count == 1) && place.dtype == bound.RowType(operand);
  });
}

[[gnu::flatten]] void FeedRuns(const BoundKernel& bound, int workers) { RunFeeder(bound).Feed(workers); }

}  // namespace foothill::cpu::elementwise
