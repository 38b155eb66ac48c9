// Failures travel as exceptions inside the library, and become codes at the C boundary.
#pragma once

#include <fmt/format.h>

#include <stdexcept>
#include <string>

#include "acl/acl_base.h"
#include "aclnn/opdev/op_errno.h"

namespace foothill {

// What was wrong, for callers that tell more apart than the C API's codes do.
enum class ErrorKind {
  kValue,
  kType,   // A data type.
  kIndex,  // An axis or a position that is out of range.
};

class Error : public std::runtime_error {
 public:
  Error(int code, const std::string& message, ErrorKind kind = ErrorKind::kValue)
      : std::runtime_error(message), code_(code), kind_(kind) {}

  int code() const { return code_; }
  ErrorKind kind() const { return kind_; }

  // The same error, with these words in front.
  Error After(const std::string& preamble) const { return {code_, preamble + what(), kind_}; }

 private:
  int code_;
  ErrorKind kind_;
};

[[noreturn]] void ThrowError(int code, ErrorKind kind, const std::string& message);

// The message leaves out the name of the API call: the boundary adds it.
template <ErrorKind kKind = ErrorKind::kValue, class... Args>
[[noreturn, gnu::cold, gnu::noinline]] void Fail(int code, fmt::format_string<const Args&...> format,
                                                 const Args&... args) {
  ThrowError(code, kKind, fmt::format(format, args...));
}

// Refuses an operator's arguments.
template <ErrorKind kKind = ErrorKind::kValue, class... Args>
[[noreturn]] void Refuse(fmt::format_string<const Args&...> format, const Args&... args) {
  Fail<kKind, Args...>(ACLNN_ERR_PARAM_INVALID, format, args...);
}

template <ErrorKind kKind = ErrorKind::kValue, class... Args>
[[gnu::always_inline]] inline void Require(bool rule, fmt::format_string<const Args&...> format,
                                           const Args&... args) {
  if (!rule) [[unlikely]] {
    Refuse<kKind, Args...>(format, args...);
  }
}

[[noreturn, gnu::cold]] void FailInternally(const char* fault);

// A rule that only Foothill's own code can break.
[[gnu::always_inline]] constexpr void Ensure(bool rule, const char* fault) {
  if (!rule) FailInternally(fault);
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
