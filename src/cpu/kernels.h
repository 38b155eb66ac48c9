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

Needs NeedsOf(const AttentionKernel& kernel);
void Run(const AttentionKernel& kernel, const Frame& frame);

Needs NeedsOf(const ConvolutionKernel& kernel);
void Run(const ConvolutionKernel& kernel, const Frame& frame);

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

Needs NeedsOf(const LogSoftmaxKernel& kernel);
void Run(const LogSoftmaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const MatmulKernel& kernel);
void Run(const MatmulKernel& kernel, const Frame& frame);

Needs NeedsOf(const NearestKernel& kernel);
void Run(const NearestKernel& kernel, const Frame& frame);

Needs NeedsOf(const NormKernel& kernel);
void Run(const NormKernel& kernel, const Frame& frame);

Needs NeedsOf(const PoolKernel& kernel);
void Run(const PoolKernel& kernel, const Frame& frame);

Needs NeedsOf(const PutSlicesKernel& kernel);
void Run(const PutSlicesKernel& kernel, const Frame& frame);

Needs NeedsOf(const RangeKernel& kernel);
void Run(const RangeKernel& kernel, const Frame& frame);

Needs NeedsOf(const ReduceKernel& kernel);
void Run(const ReduceKernel& kernel, const Frame& frame);

Needs NeedsOf(const RotaryKernel& kernel);
void Run(const RotaryKernel& kernel, const Frame& frame);

Needs NeedsOf(const ScatterKernel& kernel);
void Run(const ScatterKernel& kernel, const Frame& frame);

Needs NeedsOf(const SoftmaxKernel& kernel);
void Run(const SoftmaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const SortKernel& kernel);
void Run(const SortKernel& kernel, const Frame& frame);

Needs NeedsOf(const SubstitutionKernel& kernel);
void Run(const SubstitutionKernel& kernel, const Frame& frame);

Needs NeedsOf(const SvdKernel& kernel);
void Run(const SvdKernel& kernel, const Frame& frame);

Needs NeedsOf(const TakeSlicesKernel& kernel);
void Run(const TakeSlicesKernel& kernel, const Frame& frame);

Needs NeedsOf(const UnfoldKernel& kernel);
void Run(const UnfoldKernel& kernel, const Frame& frame);

}  // namespace foothill::cpu
