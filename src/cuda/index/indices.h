// Reading an index tensor, and checking all of it before anything is written.
#pragma once

#include "core/layout.h"
#include "cuda/device/fault.h"
#include "cuda/loops/atomics.h"
#include "plan/plan.h"

namespace foothill::cuda {

// INT32 or INT64. Every thread takes the same branch, which is cheaper than twice the kernels.
struct Indices {
  Indices(const View& view, const Frame& frame) : data(frame.Data(view)), wide(view.dtype == DType::kInt64) {}

  FOOTHILL_HOST_DEVICE int64_t operator[](int64_t offset) const {
    return wide ? static_cast<const int64_t*>(data)[offset] : static_cast<const int32_t*>(data)[offset];
  }

  const void* data;
  bool wide;
};

struct FindBadIndex {
  FOOTHILL_HOST_DEVICE int64_t ValueAt(int64_t position) const { return indices[nest.At(position)[0]]; }

  FOOTHILL_HOST_DEVICE void operator()(int64_t position) const {
    if (!range.Holds(ValueAt(position))) AtomicMin(first_position, position);
  }

  Indices indices;
  IndexRange range;
  uint64_t* first_position;
  Nest<1> nest;
};

struct ReportBadIndex {
  FOOTHILL_HOST_DEVICE void operator()(int64_t /*item*/) const {
    if (*search.first_position == kNoBadPosition) return;
    const auto position = static_cast<int64_t>(*search.first_position);
    faults.Report({Fault::Kind::kBadIndex, faults.operator_name, position, search.ValueAt(position),
                   search.range, shape});
  }

  FindBadIndex search;
  FaultChannel faults;
  Shape shape;
};

// Reports the first index outside the range. The gate that it returns is then closed. `index` is not empty.
template <class Gpu>
FaultGate CheckIndices(const Gpu& gpu, const View& index, const Frame& frame, IndexRange range) {
  const FaultChannel& faults = gpu.faults();
  const FindBadIndex search{Indices(index, frame), range, faults.first_position,
                            MakeNest<1>(index.shape, {&index}, Order::kLogical)};
  gpu.SetBytes(faults.first_position, static_cast<uint8_t>(kNoBadPosition), sizeof(uint64_t));
  gpu.Launch(search.nest.count, search);
  gpu.Launch(1, ReportBadIndex{search, faults, index.shape});
  return {faults.first_position};
}

}  // namespace foothill::cuda
