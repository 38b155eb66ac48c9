// The kernels that are nothing but bodies. They share a file because Scatter launches Copy's bodies too.
#include "cuda/bodies/copy.h"
#include "cuda/bodies/exponential.h"
#include "cuda/bodies/range.h"
#include "cuda/bodies/scatter.h"
#include "cuda/gpu.cuh"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(CopyKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ExponentialKernel, Gpu)
FOOTHILL_CUDA_KERNEL(RangeKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ScatterKernel, Gpu)

}  // namespace foothill::cuda
