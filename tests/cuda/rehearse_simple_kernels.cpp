#include "cuda/index/gather.h"
#include "cuda/index/scatter.h"
#include "cuda/movement/copy.h"
#include "cuda/random/exponential.h"
#include "cuda/sequences/range.h"
#include "host_grid.h"

namespace foothill::cuda {

FOOTHILL_CUDA_KERNEL(CopyKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(ExponentialNoiseKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(GatherKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(RangeKernel, HostGrid)
FOOTHILL_CUDA_KERNEL(ScatterKernel, HostGrid)

}  // namespace foothill::cuda
