#include "cpu/device/simd.h"
#include "cpu/index/indices.h"
#include "cpu/kernels.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/index/gather.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Where in `self` a block's elements are, given where their fibers start. Each index is held within the axis,
// in case the program has changed it since it was checked.
void FindOffsets(const GatherKernel& kernel, RowsIn indices, const Block fibers,
                 int64_t* HWY_RESTRICT offsets) {
  const auto size = static_cast<uint64_t>(kernel.self.shape[kernel.axis]);
  const int64_t axis_stride = kernel.self.strides[kernel.axis];
  for (int64_t row = 0; row < fibers.rows; ++row, offsets += fibers.count) {
    const int64_t start = fibers.offset + row * fibers.pitch;
    const auto index = [=, values = indices.Row<uint64_t>(row)](int64_t i) {
      // Of a negative value and its sum with the size, the second is the smaller as an unsigned number.
      return static_cast<int64_t>(std::min({values[i], values[i] + size, size - 1}));
    };
    if (axis_stride == 1 && fibers.stride == 0) {
      for (int64_t i = 0; i < fibers.count; ++i) offsets[i] = start + index(i);
    } else {
      for (int64_t i = 0; i < fibers.count; ++i)
        offsets[i] = start + i * fibers.stride + index(i) * axis_stride;
    }
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(FindOffsets);

// The fewer instructions an element takes, the more cache misses the processor overlaps. The next block's
// indices are fetched meanwhile, a cache line for each batch.
template <size_t kWidth>
void Pick(const void* from, const int64_t* offsets, int64_t count, void* to, const uint64_t* indices) {
  constexpr int64_t kBatch = kCacheLine / sizeof(uint64_t);
  constexpr int64_t kLead = 32;
  const auto* source = static_cast<const Element<kWidth>*>(from);
  auto* target = static_cast<Element<kWidth>*>(to);
  int64_t i = 0;
  for (; i + kBatch + kLead <= count; i += kBatch) {
    PrefetchAhead(indices + i, BlockBuffer::kBytes);
#pragma GCC unroll 8
    for (int64_t k = 0; k < kBatch; ++k) {
      __builtin_prefetch(source + offsets[i + k + kLead]);
      target[i + k] = source[offsets[i + k]];
    }
  }
  for (; i < count; ++i) target[i] = source[offsets[i]];
}

}  // namespace

Needs NeedsOf(const GatherKernel& kernel) {
  return {.nanoseconds = 1.5 * static_cast<double>(kernel.out.Count())};
}

void Run(const GatherKernel& kernel, const Frame& frame) {
  using enum GatherKernel::Walked;
  const View& self = kernel.self;
  CheckIndices(kernel.index, frame, kernel.Range());

  const Nest<3> nest = kernel.Walk();
  const Stores stores = StoresForOutput(kernel.out, nest.inner().size, {&kernel.index}, frame);
  const BlockReader index(kernel.index, frame, DType::kInt64);
  const BlockWriter out(kernel.out, frame, self.dtype, stores);
  const int64_t width = SizeOf(self.dtype);
  const auto pick = VisitType(self.dtype, [](auto zero) { return Pick<sizeof(zero)>; });
  const auto find_offsets = HWY_DYNAMIC_DISPATCH(FindOffsets);
  const auto gather_block = [&](const std::array<Block, 3>& blocks) {
    BlockBuffer room;
    alignas(kCacheLine) int64_t offsets[BlockBuffer::kBytes / sizeof(int64_t)];
    const Block& fibers = blocks[kFiber];
    const RowsIn indices = index.Read(blocks[kIndex], room);
    find_offsets(kernel, indices, fibers, offsets);
    out.Write(blocks[kOut], [&](RowsOut picked) {
      const int64_t at_once = picked.pitch == fibers.count ? fibers.rows : 1;
      for (int64_t row = 0; row < fibers.rows; row += at_once)
        pick(frame.Data(self), offsets + row * fibers.count, at_once * fibers.count,
             picked.Row<std::byte>(row * width), indices.Row<uint64_t>(row));
    });
  };
  ForEachBlock(nest, std::max<int64_t>(width, sizeof(int64_t)), WorkersFor(NeedsOf(kernel).nanoseconds),
               stores, gather_block);
}

}  // namespace foothill::cpu
#endif
