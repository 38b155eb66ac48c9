#include "cuda/device/preload.h"

#include <vector>

#include "cuda/device/check.h"
#include "runtime/once.h"

namespace foothill::cuda {

bool RegisterKernel(const void* function) {
  Immortal<std::vector<const void*>>().push_back(function);
  return true;
}

void PreloadKernels() {
  for (const void* function : Immortal<std::vector<const void*>>()) {
    cudaFuncAttributes attributes = {};
    Check(cudaFuncGetAttributes(&attributes, function), "loading a kernel");
  }
  PreloadRadixSorts();
}

}  // namespace foothill::cuda
