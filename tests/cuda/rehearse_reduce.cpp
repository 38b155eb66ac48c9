#include "cuda/reduce/argmax.h"
#include "cuda/reduce/cumsum.h"
#include "cuda/reduce/softmax.h"
#include "rehearsal.h"

FOOTHILL_REHEARSE(ArgMaxKernel, HostGrid)
FOOTHILL_REHEARSE(CumsumKernel, HostGrid)
FOOTHILL_REHEARSE(SoftmaxKernel, HostGrid)
