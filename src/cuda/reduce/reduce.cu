// The kernels that fold fibers in a tree.
#include "cuda/device/gpu.cuh"
#include "cuda/reduce/argmax.h"
#include "cuda/reduce/cumsum.h"
#include "cuda/reduce/softmax.h"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(ArgMaxKernel, Gpu)
FOOTHILL_CUDA_KERNEL(CumsumKernel, Gpu)
FOOTHILL_CUDA_KERNEL(SoftmaxKernel, Gpu)

}  // namespace foothill::cuda
