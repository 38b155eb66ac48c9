#include "runtime/backend.h"

#include "runtime/module.h"
#include "runtime/settings.h"
#include "tools/trace/trace.h"

namespace foothill {

Backend& ActiveBackend() {
  static Backend* const backend =
      trace::Traced(GetSettings().backend == "cuda" ? LoadCudaBackend() : CreateCpuBackend()).release();
  return *backend;
}

}  // namespace foothill
