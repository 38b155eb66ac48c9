#include "core/error.h"

namespace foothill {

void ThrowError(int code, fmt::string_view format, fmt::format_args args) {
  throw Error(code, fmt::vformat(format, args));
}

}  // namespace foothill
