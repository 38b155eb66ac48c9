#include "runtime/backend.h"

#include "runtime/module.h"
#include "runtime/settings.h"

namespace foothill {

Backend& ActiveBackend() {
  static Backend* const backend =
      (GetSettings().backend == "cuda" ? LoadCudaBackend() : CreateCpuBackend()).release();
  return *backend;
}

}  // namespace foothill
