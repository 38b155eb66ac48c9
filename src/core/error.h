// Failures travel as exceptions inside the library, and become codes at the C boundary.
#pragma once

#include <fmt/core.h>

#include <stdexcept>
#include <string>

#include "acl/acl_base.h"
#include "aclnn/opdev/op_errno.h"

namespace foothill {

class Error : public std::runtime_error {
 public:
  Error(int code, const std::string& message) : std::runtime_error(message), code_(code) {}
  int code() const { return code_; }

 private:
  int code_;
};

[[noreturn]] void ThrowError(int code, fmt::string_view format, fmt::format_args args);

// The message leaves out the name of the API call: the boundary adds it.
template <class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(int code, fmt::format_string<const Args&...> format,
                                                 const Args&... args) {
  ThrowError(code, format, fmt::make_format_args(args...));
}

// Refuses an operator's arguments.
template <class... Args>
[[noreturn]] void Refuse(fmt::format_string<const Args&...> format, const Args&... args) {
  Fail<Args...>(ACLNN_ERR_PARAM_INVALID, format, args...);
}

template <class... Args>
[[gnu::always_inline]] inline void Require(bool rule, fmt::format_string<const Args&...> format,
                                           const Args&... args) {
  if (!rule) [[unlikely]] {
    Refuse<Args...>(format, args...);
  }
}

// The code of a fault that a kernel finds in its data.
inline constexpr int kDataFault = ACL_ERROR_RT_AICPU_EXCEPTION;

// Base of the formatter for a type that has a ToString.
template <class T>
struct ToStringFormatter {
  constexpr auto parse(fmt::format_parse_context& context) { return context.begin(); }
  auto format(const T& value, fmt::format_context& context) const {
    auto out = context.out();
    for (const char letter : ToString(value)) *out++ = letter;
    return out;
  }
};

}  // namespace foothill
