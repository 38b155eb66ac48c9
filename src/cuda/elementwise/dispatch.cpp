#include "cuda/kernels.h"

namespace foothill::cuda {

Needs NeedsOf(const ElementwiseKernel& /*kernel*/) { return {}; }

void Run(const ElementwiseKernel& kernel, const Frame& frame, const StreamResources& resources) {
  VisitFamily(kernel.operation.family,
              [&](auto family) { RunFamily<decltype(family)::value>(kernel, frame, resources); });
}

}  // namespace foothill::cuda
