// Reading an index tensor, and checking all of it before anything is written.
#pragma once

#include "cuda/device/fault.h"
#include "cuda/loops/atomics.h"
#include "cuda/loops/pack_walk.h"
#include "plan/plan.h"

namespace foothill::cuda {

// INT32 or INT64. Every thread takes the same branch, which is cheaper than twice the kernels.
struct Indices {
  static constexpr int kPackSize = 4;
  using Values = Pack<int64_t, kPackSize>;

  Indices(const View& view, const Frame& frame) : data(frame.Data(view)), wide(view.dtype == DType::kInt64) {}

  FOOTHILL_HOST_DEVICE int64_t operator[](int64_t offset) const {
    return wide ? static_cast<const int64_t*>(data)[offset] : static_cast<const int32_t*>(data)[offset];
  }

  // The indices are `operand` of the walk.
  template <size_t N, int kPacks>
  FOOTHILL_HOST_DEVICE std::array<Values, kPacks> Load(
      const PackWalk<N, kPackSize, kPacks>& walk, size_t operand,
      const typename PackWalk<N, kPackSize, kPacks>::Places& places) const {
    std::array<Values, kPacks> values;
    const auto widen = [&](const auto& packs) {
      FOOTHILL_UNROLL
      for (int which = 0; which < kPacks; ++which)
        values[which] = ConvertPack<int64_t>(packs[which].Unpacked());
    };
    wide ? widen(walk.Load(static_cast<const int64_t*>(data), operand, places))
         : widen(walk.Load(static_cast<const int32_t*>(data), operand, places));
    return values;
  }

  const void* data;
  bool wide;
};

struct FindBadIndex {
  enum Walked { kIndex, kPosition };  // A position counts in row-major order.
  static constexpr int kPacks = 2;
  using Walk = PackWalk<2, Indices::kPackSize, kPacks>;

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const auto places = walk.PlacesOf(item);
    const auto values = indices.Load(walk, kIndex, places);
    FOOTHILL_UNROLL
    for (int which = 0; which < kPacks; ++which) {
      FOOTHILL_UNROLL
      for (int i = 0; i < Indices::kPackSize; ++i) {
        if (i < places[which].count && !range.Holds(values[which].items[i]))
          AtomicMin(first_position, places[which].at[kPosition] + i * walk.stride(kPosition));
      }
    }
  }

  Indices indices;
  IndexRange range;
  uint64_t* first_position;
  Walk walk;
};

struct ReportBadIndex {
  FOOTHILL_HOST_DEVICE void operator()(int64_t /*item*/) const {
    if (*faults.first_position == kNoBadPosition) return;
    const auto position = static_cast<int64_t>(*faults.first_position);
    faults.Report({Fault::Kind::kBadIndex, faults.operator_name, position, indices[nest.At(position)[0]],
                   range, shape});
  }

  Indices indices;
  IndexRange range;
  FaultChannel faults;
  Shape shape;
  Nest<1> nest;  // In row-major order.
};

// Reports the first index outside the range. The gate that it returns is then closed. `index` is not empty.
template <class Gpu>
FaultGate CheckIndices(const Gpu& gpu, const View& index, const Frame& frame, IndexRange range) {
  const FaultChannel& faults = gpu.faults();
  const Indices indices(index, frame);
  const View positions = View::Dense(index.dtype, index.shape, 0, 0);
  const FindBadIndex::Walk walk(MakeNest<2>(index.Unbroadcast().shape, {&index, &positions}, Order::kMemory),
                                indices.data, SizeOf(index.dtype));
  gpu.SetBytes(faults.first_position, static_cast<uint8_t>(kNoBadPosition), sizeof(uint64_t));
  gpu.Launch(walk.items(), FindBadIndex{indices, range, faults.first_position, walk});
  gpu.Launch(1, ReportBadIndex{indices, range, faults, index.shape,
                               MakeNest<1>(index.shape, {&index}, Order::kLogical)});
  return {faults.first_position};
}

}  // namespace foothill::cuda
