#include "cuda/elementwise/elementwise.h"
#include "cuda/index/gather.h"
#include "cuda/index/scatter.h"
#include "cuda/movement/copy.h"
#include "cuda/random/exponential.h"
#include "cuda/sequences/range.h"
#include "rehearsal.h"

FOOTHILL_REHEARSE(CopyKernel, HostGrid)
FOOTHILL_REHEARSE(ElementwiseKernel, HostGrid)
FOOTHILL_REHEARSE(ExponentialNoiseKernel, HostGrid)
FOOTHILL_REHEARSE(GatherKernel, HostGrid)
FOOTHILL_REHEARSE(RangeKernel, HostGrid)
FOOTHILL_REHEARSE(ScatterKernel, HostGrid)
