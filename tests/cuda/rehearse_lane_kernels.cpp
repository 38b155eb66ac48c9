#include "cuda/bodies/argmax.h"
#include "cuda/bodies/cumsum.h"
#include "cuda/bodies/softmax.h"
#include "rehearsal.h"

FOOTHILL_REHEARSE(ArgMaxKernel, HostGrid)
FOOTHILL_REHEARSE(CumsumKernel, HostGrid)
FOOTHILL_REHEARSE(SoftmaxKernel, HostGrid)
