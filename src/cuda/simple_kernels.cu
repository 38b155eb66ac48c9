// The kernels that are nothing but bodies. They share a file because they share some of those.
#include "cuda/bodies/copy.h"
#include "cuda/bodies/elementwise.h"
#include "cuda/bodies/exponential.h"
#include "cuda/bodies/gather.h"
#include "cuda/bodies/range.h"
#include "cuda/bodies/scatter.h"
#include "cuda/gpu.cuh"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(CopyKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ElementwiseKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ExponentialKernel, Gpu)
FOOTHILL_CUDA_KERNEL(GatherKernel, Gpu)
FOOTHILL_CUDA_KERNEL(RangeKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ScatterKernel, Gpu)

}  // namespace foothill::cuda
