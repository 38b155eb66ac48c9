#include "cuda/bodies/copy.h"
#include "cuda/bodies/elementwise.h"
#include "cuda/bodies/exponential.h"
#include "cuda/bodies/gather.h"
#include "cuda/bodies/range.h"
#include "cuda/bodies/scatter.h"
#include "rehearsal.h"

FOOTHILL_REHEARSE(CopyKernel, HostGrid)
FOOTHILL_REHEARSE(ElementwiseKernel, HostGrid)
FOOTHILL_REHEARSE(ExponentialKernel, HostGrid)
FOOTHILL_REHEARSE(GatherKernel, HostGrid)
FOOTHILL_REHEARSE(RangeKernel, HostGrid)
FOOTHILL_REHEARSE(ScatterKernel, HostGrid)
