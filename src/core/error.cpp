#include "core/error.h"

namespace foothill {

void ThrowError(int code, ErrorKind kind, fmt::string_view format, fmt::format_args args) {
  throw Error(code, fmt::vformat(format, args), kind);
}

void FailInternally(const char* fault) {
  Fail(ACL_ERROR_RT_INTERNAL_ERROR, "{}; this is a fault in Foothill", fault);
}

}  // namespace foothill
