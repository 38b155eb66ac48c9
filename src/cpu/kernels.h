// The CPU's side of each kernel.
//
// NeedsOf sees no address and no data. Run works in the default floating-point mode, takes all its large
// memory from the frame's scratch, and reports a fault by throwing Error(kDataFault).
#pragma once

#include "plan/plan.h"

namespace foothill::cpu {

// All that the queues and the back end call.
Needs NeedsOfAny(const Kernel& kernel);
void RunSteps(const Plan& plan, const Frame& frame);

Needs NeedsOf(const ArgMaxKernel& kernel);
void Run(const ArgMaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const CopyKernel& kernel);
void Run(const CopyKernel& kernel, const Frame& frame);

Needs NeedsOf(const CumsumKernel& kernel);
void Run(const CumsumKernel& kernel, const Frame& frame);

Needs NeedsOf(const ElementwiseKernel& kernel);
void Run(const ElementwiseKernel& kernel, const Frame& frame);

Needs NeedsOf(const ExponentialNoiseKernel& kernel);
void Run(const ExponentialNoiseKernel& kernel, const Frame& frame);

Needs NeedsOf(const GatherKernel& kernel);
void Run(const GatherKernel& kernel, const Frame& frame);

Needs NeedsOf(const RangeKernel& kernel);
void Run(const RangeKernel& kernel, const Frame& frame);

Needs NeedsOf(const ScatterKernel& kernel);
void Run(const ScatterKernel& kernel, const Frame& frame);

Needs NeedsOf(const SoftmaxKernel& kernel);
void Run(const SoftmaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const SortKernel& kernel);
void Run(const SortKernel& kernel, const Frame& frame);

Needs NeedsOf(const SvdKernel& kernel);
void Run(const SvdKernel& kernel, const Frame& frame);

}  // namespace foothill::cpu
