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

#include "kernels/elementwise/elementwise.h"
#include "kernels/index/gather.h"
#include "kernels/index/scatter.h"
#include "kernels/linalg/svd.h"
#include "kernels/movement/copy.h"
#include "kernels/random/exponential.h"
#include "kernels/reduce/reduce.h"
#include "kernels/sequences/range.h"
#include "kernels/sort/sort.h"

namespace foothill {

using Kernel = std::variant<ArgMaxKernel, CopyKernel, CumsumKernel, ElementwiseKernel, ExponentialNoiseKernel,
                            GatherKernel, RangeKernel, ScatterKernel, SoftmaxKernel, SortKernel, SvdKernel>;

}  // namespace foothill
