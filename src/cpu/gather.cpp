#include "cpu/blocks.h"
#include "cpu/indices.h"
#include "cpu/kernels.h"
#include "cpu/simd.h"
#include "cpu/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/gather.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Each index is held within the axis, in case the program has changed it since it was checked.
void FindOffsets(const uint64_t* HWY_RESTRICT indices, int64_t count, uint64_t last, int64_t axis_stride,
                 int64_t lane_stride, int64_t* HWY_RESTRICT offsets) {
  const auto held = [=](int64_t i) { return static_cast<int64_t>(std::min(indices[i], last)); };
  if (axis_stride == 1 && lane_stride == 0) {
    for (int64_t i = 0; i < count; ++i) offsets[i] = held(i);
  } else {
    for (int64_t i = 0; i < count; ++i) offsets[i] = held(i) * axis_stride + i * lane_stride;
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(FindOffsets);

// The fewer instructions an element takes, the more cache misses the processor overlaps.
template <size_t kWidth>
void Pick(const void* from, const int64_t* offsets, int64_t count, void* to) {
  constexpr int64_t kLead = 32;
  const auto* source = static_cast<const Element<kWidth>*>(from);
  auto* target = static_cast<Element<kWidth>*>(to);
  int64_t i = 0;
#pragma GCC unroll 8
  for (; i < count - kLead; ++i) {
    __builtin_prefetch(source + offsets[i + kLead]);
    target[i] = source[offsets[i]];
  }
#pragma GCC unroll 8
  for (; i < count; ++i) target[i] = source[offsets[i]];
}

}  // namespace

Needs NeedsOf(const GatherKernel& kernel) {
  return {.nanoseconds = 1.5 * static_cast<double>(kernel.out.Count())};
}

void Run(const GatherKernel& kernel, const Frame& frame) {
  using enum GatherKernel::Operand;
  const View& self = kernel.self;
  CheckIndices(kernel.index, frame, kernel.axis, self.shape[kernel.axis]);

  const Nest<3> nest = kernel.Walk();
  const Stores stores = StoresFor(kernel.out, nest.inner().size, {&kernel.index}, frame);
  const BlockReader index(kernel.index, frame, DType::kInt64);
  const BlockWriter out(kernel.out, frame, self.dtype, stores);
  const int64_t width = SizeOf(self.dtype);
  const auto pick = VisitType(self.dtype, [](auto zero) { return Pick<sizeof(zero)>; });
  const auto find_offsets = HWY_DYNAMIC_DISPATCH(FindOffsets);
  const auto gather_block = [&](const Offsets<3>& at, const Offsets<3>& strides, int64_t count) {
    Block room;
    alignas(kCacheLine) int64_t offsets[kBlockLength<int64_t>];
    find_offsets(index.Read<uint64_t>(at[kIndex], strides[kIndex], count, room), count,
                 self.shape[kernel.axis] - 1, self.strides[kernel.axis], strides[kLane], offsets);
    out.Write(at[kOut], strides[kOut], count,
              [&](void* picked) { pick(frame.Data(self) + at[kLane] * width, offsets, count, picked); });
  };
  ForEachBlock(nest, std::min(Block::kBytes / width, kBlockLength<int64_t>),
               WorkersFor(NeedsOf(kernel).nanoseconds), stores, gather_block);
}

}  // namespace foothill::cpu
#endif
