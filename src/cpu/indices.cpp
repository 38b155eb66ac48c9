#include "cpu/indices.h"

#include <atomic>

#include "cpu/blocks.h"
#include "cpu/simd.h"
#include "cpu/tiles.h"
#include "kernels/indices.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/indices.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// A value is good if neither it nor `last - value` is negative, so it is enough to gather sign bits.
bool AllUpTo(RowsIn values, int64_t rows, int64_t count, uint64_t last) {
  uint64_t signs = 0;
  for (int64_t row = 0; row < rows; ++row) {
    for (const uint64_t value : std::span(values.Row<uint64_t>(row), count)) signs |= value | (last - value);
  }
  return static_cast<int64_t>(signs) >= 0;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(AllUpTo);

void ReportBadIndex(const View& index, const Frame& frame, int axis, int64_t limit) {
  const Nest<1> nest = MakeNest<1>(index.shape, {&index}, Order::kLogical);
  int64_t position = 0;
  ForEach(nest, 0, nest.count, [&](const Offsets<1>& at) {
    const int64_t value =
        index.dtype == DType::kInt32 ? frame.Data<int32_t>(index)[at[0]] : frame.Data<int64_t>(index)[at[0]];
    if (value < 0 || value >= limit)
      Fail(kDataFault, "{}", DescribeBadIndex(index.shape, position, value, axis, limit));
    ++position;
  });
  Fail(kDataFault, "index held a value out of range, and was changed while it was being read");
}

void CheckIndices(const View& index, const Frame& frame, int axis, int64_t limit) {
  const Nest<1> nest = MakeNest<1>(index.Unbroadcast().shape, {&index}, Order::kMemory);
  const BlockReader values(index, frame, DType::kInt64);
  std::atomic<bool> found = false;
  const int workers = WorkersFor(0.3 * static_cast<double>(nest.count));
  ForEachBlock(nest, sizeof(int64_t), workers, Stores::kCached, [&](const std::array<Block, 1>& blocks) {
    Room room;
    const Block& block = blocks[0];
    if (!HWY_DYNAMIC_DISPATCH(AllUpTo)(values.Read(block, room), block.rows, block.count, limit - 1))
      found = true;
  });
  if (found) ReportBadIndex(index, frame, axis, limit);
}

}  // namespace foothill::cpu
#endif
