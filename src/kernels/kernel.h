// The kernels: all that a back end has to implement.
//
// Unless a kernel says otherwise, its views are not empty and their elements are aligned. Outputs may
// overlap themselves or each other: their values are then unspecified, so a kernel must never compute an
// address, or bound a loop, from what it reads back from one.
#pragma once

#include <variant>

#include "kernels/copy.h"
#include "kernels/elementwise.h"
#include "kernels/exponential.h"
#include "kernels/gather.h"
#include "kernels/lanes.h"
#include "kernels/range.h"
#include "kernels/scatter.h"
#include "kernels/sort.h"
#include "kernels/svd.h"

namespace foothill {

using Kernel = std::variant<ArgMaxKernel, CopyKernel, CumsumKernel, ElementwiseKernel, ExponentialKernel,
                            GatherKernel, RangeKernel, ScatterKernel, SoftmaxKernel, SortKernel, SvdKernel>;

}  // namespace foothill
