// Compiled once for each family, as src/cuda/elementwise/family.cu is.
#include "cuda/elementwise/elementwise.h"
#include "host_grid.h"
#include FOOTHILL_FAMILY_HEADER

namespace foothill::cuda {

using ThisFamily = decltype(plain::FOOTHILL_FAMILY::FamilyOf(0));

template <>
void RunFamily<ThisFamily::kFamily>(const ElementwiseKernel& kernel, const Frame& frame,
                                    const StreamResources& resources) {
  EnqueueFunctor<ThisFamily>(HostGrid(resources), kernel, frame);
}

}  // namespace foothill::cuda
