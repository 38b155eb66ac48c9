// The kernels that are nothing but bodies. They share a file because they share some of those.
#include "cuda/device/gpu.cuh"
#include "cuda/index/gather.h"
#include "cuda/index/scatter.h"
#include "cuda/movement/copy.h"
#include "cuda/random/exponential.h"
#include "cuda/sequences/range.h"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(CopyKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ExponentialNoiseKernel, Gpu)
FOOTHILL_CUDA_KERNEL(GatherKernel, Gpu)
FOOTHILL_CUDA_KERNEL(RangeKernel, Gpu)
FOOTHILL_CUDA_KERNEL(ScatterKernel, Gpu)

}  // namespace foothill::cuda
