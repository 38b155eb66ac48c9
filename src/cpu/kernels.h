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

Needs NeedsOf(const AdamKernel& kernel);
void Run(const AdamKernel& kernel, const Frame& frame);

Needs NeedsOf(const ArgMaxKernel& kernel);
void Run(const ArgMaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const ArgPoolKernel& kernel);
void Run(const ArgPoolKernel& kernel, const Frame& frame);

Needs NeedsOf(const AttentionGradientKernel& kernel);
void Run(const AttentionGradientKernel& kernel, const Frame& frame);

Needs NeedsOf(const AttentionKernel& kernel);
void Run(const AttentionKernel& kernel, const Frame& frame);

Needs NeedsOf(const CheckKernel& kernel);
void Run(const CheckKernel& kernel, const Frame& frame);

Needs NeedsOf(const ConvolutionKernel& kernel);
void Run(const ConvolutionKernel& kernel, const Frame& frame);

Needs NeedsOf(const CopyKernel& kernel);
void Run(const CopyKernel& kernel, const Frame& frame);

Needs NeedsOf(const CtcKernel& kernel);
void Run(const CtcKernel& kernel, const Frame& frame);

Needs NeedsOf(const CumsumKernel& kernel);
void Run(const CumsumKernel& kernel, const Frame& frame);

Needs NeedsOf(const ElementwiseKernel& kernel);
void Run(const ElementwiseKernel& kernel, const Frame& frame);

Needs NeedsOf(const ExponentialNoiseKernel& kernel);
void Run(const ExponentialNoiseKernel& kernel, const Frame& frame);

Needs NeedsOf(const GatherKernel& kernel);
void Run(const GatherKernel& kernel, const Frame& frame);

Needs NeedsOf(const GridGradientKernel& kernel);
void Run(const GridGradientKernel& kernel, const Frame& frame);

Needs NeedsOf(const GridKernel& kernel);
void Run(const GridKernel& kernel, const Frame& frame);

Needs NeedsOf(const LogSoftmaxKernel& kernel);
void Run(const LogSoftmaxKernel& kernel, const Frame& frame);

Needs NeedsOf(const MatmulKernel& kernel);
void Run(const MatmulKernel& kernel, const Frame& frame);

Needs NeedsOf(const NearestKernel& kernel);
void Run(const NearestKernel& kernel, const Frame& frame);

Needs NeedsOf(const NormKernel& kernel);
void Run(const NormKernel& kernel, const Frame& frame);

Needs NeedsOf(const PackKernel& kernel);
void Run(const PackKernel& kernel, const Frame& frame);

Needs NeedsOf(const PoolKernel& kernel);
void Run(const PoolKernel& kernel, const Frame& frame);

Needs NeedsOf(const PutKernel& kernel);
void Run(const PutKernel& kernel, const Frame& frame);

Needs NeedsOf(const PutSlicesKernel& kernel);
void Run(const PutSlicesKernel& kernel, const Frame& frame);

Needs NeedsOf(const RandomKernel& kernel);
void Run(const RandomKernel& kernel, const Frame& frame);

Needs NeedsOf(const RangeKernel& kernel);
void Run(const RangeKernel& kernel, const Frame& frame);

Needs NeedsOf(const ReduceKernel& kernel);
void Run(const ReduceKernel& kernel, const Frame& frame);

Needs NeedsOf(const ResampleKernel& kernel);
void Run(const ResampleKernel& kernel, const Frame& frame);

Needs NeedsOf(const RotaryKernel& kernel);
void Run(const RotaryKernel& kernel, const Frame& frame);

Needs NeedsOf(const RunningKernel& kernel);
void Run(const RunningKernel& kernel, const Frame& frame);

Needs NeedsOf(const ScatterKernel& kernel);
void Run(const ScatterKernel& kernel, const Frame& frame);

Needs NeedsOf(const SearchKernel& kernel);
void Run(const SearchKernel& kernel, const Frame& frame);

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
