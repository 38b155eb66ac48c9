// The GPU's side of each kernel. Run queues its work on the stream, and the stream's device is current.
#pragma once

#include <memory>

#include "cuda/device/fault.h"
#include "plan/plan.h"

struct CUstream_st;

namespace foothill::cuda {

// What a stream lends to the one launch that it is queueing.
struct StreamResources {
  CUstream_st* stream;
  FaultChannel faults;
  std::shared_ptr<void>* solver;  // cuSOLVER's handles for this stream: empty until an SVD needs them.
  FaultGate earlier_steps = {};   // Once it is closed, no body may run.
};

// A kernel that is not declared below needs no code here.
Needs NeedsOf(const auto& /*kernel*/) {
  Refuse("the CUDA back end does not have this operator; run it with FOOTHILL_BACKEND=cpu");
}
void Run(const auto& kernel, const Frame& /*frame*/, const StreamResources& /*resources*/) {
  NeedsOf(kernel);
}

Needs NeedsOf(const ArgMaxKernel& kernel);
void Run(const ArgMaxKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const CopyKernel& kernel);
void Run(const CopyKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const CumsumKernel& kernel);
void Run(const CumsumKernel& kernel, const Frame& frame, const StreamResources& resources);

Needs NeedsOf(const ElementwiseKernel& kernel);
void Run(const ElementwiseKernel& kernel, const Frame& frame, const StreamResources& resources);

// That Run, for one family of functors. elementwise/family.cu defines it.
template <Family kFamily>
void RunFamily(const ElementwiseKernel& kernel, const Frame& frame, const StreamResources& resources);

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

// Queues a plan's steps, so that none runs after a fault. set_bytes(memory, byte, count) queues a fill.
template <class SetBytes>
void EnqueueSteps(const Plan& plan, const Frame& frame, StreamResources resources,
                  const SetBytes& set_bytes) {
  if (plan.steps.size() > 1)
    set_bytes(resources.faults.stop, static_cast<uint8_t>(kNoBadPosition), sizeof(uint64_t));
  for (const Kernel& step : plan.steps) {
    std::visit([&](const auto& kernel) { Run(kernel, frame, resources); }, step);
    resources.earlier_steps = {resources.faults.stop};
  }
}

}  // namespace foothill::cuda

// Defines a kernel's two functions. `Launcher` is Gpu, or a class that adds to it.
#define FOOTHILL_CUDA_KERNEL(Kind, Launcher)                                           \
  Needs NeedsOf(const Kind& kernel) { return {ScratchBytes<Launcher>(kernel)}; }       \
  void Run(const Kind& kernel, const Frame& frame, const StreamResources& resources) { \
    Enqueue(Launcher(resources), kernel, frame);                                       \
  }
