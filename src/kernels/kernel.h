// The kernels: all that a back end has to implement.
//
// Unless a kernel says otherwise, its views are not empty and their elements are aligned. Outputs may
// overlap themselves or each other in ways too intricate to refuse. Their values are then unspecified, so a
// kernel must never compute an address, or bound a loop, from what it reads back from one.
//
// A kernel's Declare tells the plan's builder of each view: Write for outputs, and then Read for inputs, or
// ReadOrReplace for an input whose very elements an output may be.
#pragma once

#include <variant>

#include "kernels/attention/attention.h"
#include "kernels/attention/rotary.h"
#include "kernels/elementwise/elementwise.h"
#include "kernels/index/check.h"
#include "kernels/index/gather.h"
#include "kernels/index/pack.h"
#include "kernels/index/put.h"
#include "kernels/index/scatter.h"
#include "kernels/index/slices.h"
#include "kernels/linalg/substitution.h"
#include "kernels/linalg/svd.h"
#include "kernels/losses/ctc.h"
#include "kernels/matmul/matmul.h"
#include "kernels/movement/copy.h"
#include "kernels/norm/norm.h"
#include "kernels/optimisers/adam.h"
#include "kernels/random/exponential.h"
#include "kernels/random/random.h"
#include "kernels/reduce/reduce.h"
#include "kernels/sequences/range.h"
#include "kernels/sort/search.h"
#include "kernels/sort/sort.h"
#include "kernels/windows/grid.h"
#include "kernels/windows/resample.h"
#include "kernels/windows/windows.h"

namespace foothill {

using Kernel =
    std::variant<AdamKernel, ArgMaxKernel, ArgPoolKernel, AttentionGradientKernel, AttentionKernel,
                 CheckKernel, ConvolutionKernel, CopyKernel, CtcKernel, CumsumKernel, ElementwiseKernel,
                 ExponentialNoiseKernel, GatherKernel, GridGradientKernel, GridKernel, LogSoftmaxKernel,
                 MatmulKernel, NearestKernel, NormKernel, PackKernel, PoolKernel, PutKernel, PutSlicesKernel,
                 RandomKernel, RangeKernel, ReduceKernel, ResampleKernel, RotaryKernel, RunningKernel,
                 ScatterKernel, SearchKernel, SoftmaxKernel, SortKernel, SubstitutionKernel, SvdKernel,
                 TakeSlicesKernel, UnfoldKernel>;

// An executor holds its first kernel inline, and must stay small enough for the allocator's quickest route.
static_assert(sizeof(Kernel) <= 640);

}  // namespace foothill
