// The kernels that fold lanes in a tree.
#include "cuda/bodies/argmax.h"
#include "cuda/bodies/cumsum.h"
#include "cuda/bodies/softmax.h"
#include "cuda/gpu.cuh"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(ArgMaxKernel, Gpu)
FOOTHILL_CUDA_KERNEL(CumsumKernel, Gpu)
FOOTHILL_CUDA_KERNEL(SoftmaxKernel, Gpu)

}  // namespace foothill::cuda
