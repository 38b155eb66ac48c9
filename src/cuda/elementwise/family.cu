// The kernels of one family of functors. The build compiles this file once for each, and names it in
// FOOTHILL_FAMILY and FOOTHILL_FAMILY_HEADER.
// clang-format off
#include "cuda/elementwise/device_math.cuh"
// clang-format on
#include "cuda/device/gpu.cuh"
#include "cuda/elementwise/elementwise.h"
#include FOOTHILL_FAMILY_HEADER

namespace foothill::cuda {

using ThisFamily = decltype(plain::FOOTHILL_FAMILY::FamilyOf(0));

template <>
void RunFamily<ThisFamily::kFamily>(const ElementwiseKernel& kernel, const Frame& frame,
                                    const StreamResources& resources) {
  EnqueueFunctor<ThisFamily>(Gpu(resources), kernel, frame);
}

}  // namespace foothill::cuda
