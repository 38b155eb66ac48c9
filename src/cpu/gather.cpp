#include "cpu/blocks.h"
#include "cpu/indices.h"
#include "cpu/kernels.h"
#include "cpu/tiles.h"

namespace foothill::cpu {
namespace {

// Where a block's elements come from. Strides count elements.
struct Source {
  const void* first_lane;
  int64_t lane_stride;
  int64_t axis_stride;
  uint64_t last;  // Indices are held to it, in case the program changes one after it was checked.
};

template <size_t kWidth>
void Pick(Source source, const uint64_t* indices, void* out, int64_t count) {
  const auto* lane = static_cast<const Element<kWidth>*>(source.first_lane);
  auto* picked = static_cast<Element<kWidth>*>(out);
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) {
    const auto index = static_cast<int64_t>(std::min(indices[i], source.last));
    picked[i] = lane[i * source.lane_stride + index * source.axis_stride];
  }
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
  ForEachBlock(nest, Block::kBytes / std::max<int64_t>(width, sizeof(int64_t)),
               WorkersFor(NeedsOf(kernel).nanoseconds), stores,
               [&](const Offsets<3>& at, const Offsets<3>& strides, int64_t count) {
                 Block room;
                 const auto* indices = index.Read<uint64_t>(at[kIndex], strides[kIndex], count, room);
                 const Source source{frame.Data(self) + at[kLane] * width, strides[kLane],
                                     self.strides[kernel.axis],
                                     static_cast<uint64_t>(self.shape[kernel.axis] - 1)};
                 out.Write(at[kOut], strides[kOut], count,
                           [&](void* picked) { pick(source, indices, picked, count); });
               });
}

}  // namespace foothill::cpu
