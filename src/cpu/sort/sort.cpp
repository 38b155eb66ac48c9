#include "cpu/kernels.h"

namespace foothill::cpu {

Needs NeedsOf(const SortKernel& /*kernel*/) { return {}; }

void Run(const SortKernel& /*kernel*/, const Frame& /*frame*/) {
  Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "this kernel is not written yet");
}

}  // namespace foothill::cpu
