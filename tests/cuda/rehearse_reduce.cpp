#include "cuda/reduce/argmax.h"
#include "cuda/reduce/cumsum.h"
#include "cuda/reduce/softmax.h"
#include "host_grid.h"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(ArgMaxKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(CumsumKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(SoftmaxKernel, HostGrid)

}  // namespace foothill::cuda
