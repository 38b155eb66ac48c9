// The program's own log.
#include <cstdarg>
#include <cstdio>
#include <string_view>

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/settings.h"

using namespace foothill;

namespace {

// torch_npu's exception does not say which operator it lacks, but its log does. Empty for any other line.
std::string_view MissingOperator(std::string_view line) {
  const size_t end = line.find("GetWorkspaceSize not in libopapi.so");
  const size_t start = line.rfind("aclnn", end);
  const bool raises = line.find("Will call acl_op::") != std::string_view::npos;
  return raises && start < end && end < line.size() ? line.substr(start, end - start) : std::string_view();
}

}  // namespace

void aclAppLog(aclLogLevel logLevel, const char* /*func*/, const char* /*file*/, uint32_t /*line*/,
               const char* fmt, ...) {
  if (fmt == nullptr || (!LogsErrors() && !NamesMissingOperators())) return;
  char text[2048];
  va_list arguments;
  va_start(arguments, fmt);
  std::vsnprintf(text, sizeof(text), fmt, arguments);
  va_end(arguments);
  if (LogsErrors())
    std::fprintf(stderr, "foothill: the program logs, at level %d: %s\n", NumberOf(logLevel), text);
  if (const std::string_view name = MissingOperator(text); !name.empty()) {
    std::fprintf(stderr,
                 "foothill: the program needs %.*s, which Foothill lacks; 'foothill info --operators' lists "
                 "what it has\n",
                 static_cast<int>(name.size()), name.data());
  }
}
