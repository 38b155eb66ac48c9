#pragma once

#include "cuda/index/indices.h"
#include "cuda/loops/elements.h"

namespace foothill::cuda {

template <class T>
struct GatherElements {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    if (gate.Closed()) return;
    const Offsets<3> at = nest.At(item);
    int64_t index = indices[at[GatherKernel::kIndex]];
    if (index < 0) index += axis_size;
    out.Store(at[GatherKernel::kOut], self[at[GatherKernel::kFiber] + index * axis_stride]);
  }

  FaultGate gate;
  const T* self;
  int64_t axis_size;
  int64_t axis_stride;
  Indices indices;
  Elements out;
  Nest<3> nest;
};

template <class Gpu>
int64_t ScratchBytes(const GatherKernel& /*kernel*/) {
  return 0;
}

template <class Gpu>
void Enqueue(const Gpu& gpu, const GatherKernel& kernel, const Frame& frame) {
  const View& self = kernel.self;
  const FaultGate gate = CheckIndices(gpu, kernel.index, frame, kernel.Range());
  VisitType(self.dtype, [&]<class T>(T /*zero*/) {
    gpu.Launch(kernel.out.Count(), GatherElements<T>{gate,
                                                     frame.Data<T>(self),
                                                     self.shape[kernel.axis],
                                                     self.strides[kernel.axis],
                                                     {kernel.index, frame},
                                                     {kernel.out, frame},
                                                     kernel.Walk()});
  });
}

}  // namespace foothill::cuda
