#include "core/convert.h"
#include "cpu/elementwise/bound_kernel.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::elementwise {
namespace {

class RunFeeder {
 public:
  explicit RunFeeder(const BoundKernel& bound)
      : bound_(bound), stores_(bound.loop.can_stream ? bound.ChooseStores() : Stores::kCached) {
    for (const int operand : bound.Tensors()) widths_[operand] = SizeOf(bound.kernel.places[operand].dtype);
  }

  void Feed(int workers) const {
    const auto& nest = bound_.kernel.nest;
    ParallelShares(nest.count, kCacheLine, workers, [&](int64_t begin, int64_t end, int) {
      ForEachRun(nest, begin, end, [&](const Offsets<kOperands>& at, int64_t count) { FeedRun(at, count); });
      FinishStores(stores_);
    });
  }

 private:
  void FeedRun(const Offsets<kOperands>& at, int64_t count) const {
    const ElementwiseKernel& kernel = bound_.kernel;
    LoopRows rows = bound_.Scalars();
    rows.rows = 1;
    Scalar repeated[kOperands];
    for (const int operand : bound_.Tensors()) {
      std::byte* first = bound_.data[operand] + at[operand] * widths_[operand];
      const bool repeats = operand >= kFirstInput && kernel.nest.inner().strides[operand] == 0;
      if (repeats) {
        Scalar& element = repeated[operand];
        element.dtype = kernel.places[operand].dtype;
        std::memcpy(element.bytes, first, widths_[operand]);
        if (element.dtype != kernel.TypeOf(operand)) element = ConvertScalar(element, kernel.TypeOf(operand));
        first = element.bytes;
      }
      rows.operands[operand] = {first, 0, repeats};
    }
    if (stores_ == Stores::kStreaming) {
      const int64_t head = std::min(count, BytesToLine(rows.operands[0].first) / widths_[0]);
      const int64_t whole_lines = (count - head) & -(kCacheLine / widths_[0]);
      Take(rows, head, Stores::kCached);
      Take(rows, whole_lines, Stores::kStreaming);
      count -= head + whole_lines;
    }
    Take(rows, count, Stores::kCached);
  }

  // Computes the next `count` elements, and moves past them.
  void Take(LoopRows& rows, int64_t count, Stores stores) const {
    rows.count = count & -bound_.loop.step;
    rows.streams = stores == Stores::kStreaming;
    if (rows.count > 0) bound_.loop.run(bound_.kernel, rows);
    if (rows.count < count) TakeRaggedEnd(rows, count - rows.count);
    for (const int operand : bound_.Tensors()) {
      if (!rows.operands[operand].repeats) rows.operands[operand].first += count * widths_[operand];
    }
  }

  // The elements that follow the rows go through the same loop, so their bits do not depend on their place.
  void TakeRaggedEnd(const LoopRows& rows, int64_t count) const {
    alignas(kCacheLine) std::byte staged[kOperands][Loop::kMostStepBytes];
    const auto end_of = [&](int operand) {
      return rows.operands[operand].first + rows.count * widths_[operand];
    };
    LoopRows step = rows;
    step.count = bound_.loop.step;
    for (const int operand : bound_.Tensors()) {
      if (rows.operands[operand].repeats) continue;
      step.operands[operand].first = staged[operand];
      std::memset(staged[operand], 0, Loop::kMostStepBytes);
      if (operand >= kFirstInput) std::memcpy(staged[operand], end_of(operand), count * widths_[operand]);
    }
    bound_.loop.run(bound_.kernel, step);
    for (int output = 0; output < bound_.kernel.operation.outputs; ++output)
      std::memcpy(end_of(output), staged[output], count * widths_[output]);
  }

  const BoundKernel& bound_;
  Stores stores_;
  std::array<int64_t, kOperands> widths_ = {};
};

}  // namespace

bool SuitsRuns(const BoundKernel& bound) {
  constexpr int64_t kShortestRun = 1024;
  const auto& nest = bound.kernel.nest;
  if (nest.depth > 1 && nest.inner().size < kShortestRun) return false;
  return std::all_of(bound.Tensors().begin(), bound.Tensors().end(), [&](int operand) {
    const Place& place = bound.kernel.places[operand];
    const int64_t stride = nest.inner().strides[operand];
    if (place.through != place.dtype) return false;
    if (stride == 0 && operand >= kFirstInput) return true;
    return (stride == 1 || nest.count == 1) && place.dtype == bound.RowType(operand);
  });
}

void FeedRuns(const BoundKernel& bound, int workers) { RunFeeder(bound).Feed(workers); }

}  // namespace foothill::cpu::elementwise
