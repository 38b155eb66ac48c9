#include "core/error.h"

namespace foothill {

void ThrowError(int code, ErrorKind kind, const std::string& message) { throw Error(code, message, kind); }

void FailInternally(const char* fault) {
  Fail(ACL_ERROR_RT_INTERNAL_ERROR, "{}; this is a fault in Foothill", fault);
}

}  // namespace foothill
