#include "runtime/backend.h"

namespace foothill {

Backend& ActiveBackend() {
  static Backend* const backend = CreateCpuBackend().release();
  return *backend;
}

}  // namespace foothill
