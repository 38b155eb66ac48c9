// The GPU's side of each kernel. Run queues its work on the stream, and the stream's device is current.
#pragma once

#include <cuda_runtime_api.h>

#include <memory>

#include "cuda/device/fault.h"
#include "plan/plan.h"

namespace foothill::cuda {

// What a stream lends to the one launch that it is queueing.
struct StreamResources {
  cudaStream_t stream;
  FaultChannel faults;
  std::shared_ptr<void>* solver;  // cuSOLVER's handles for this stream: empty until an SVD needs them.
};

Needs NeedsOf(const ArgMaxKernel& kernel);
void Run(const ArgMaxKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const CopyKernel& kernel);
void Run(const CopyKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const CumsumKernel& kernel);
void Run(const CumsumKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const ElementwiseKernel& kernel);
void Run(const ElementwiseKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const ExponentialNoiseKernel& kernel);
void Run(const ExponentialNoiseKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const GatherKernel& kernel);
void Run(const GatherKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const RangeKernel& kernel);
void Run(const RangeKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const ScatterKernel& kernel);
void Run(const ScatterKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const SoftmaxKernel& kernel);
void Run(const SoftmaxKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const SortKernel& kernel);
void Run(const SortKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const SvdKernel& kernel);
void Run(const SvdKernel& kernel, const Frame& frame, const StreamResources& resources);

}  // namespace foothill::cuda
