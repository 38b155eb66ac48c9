// The C boundary, where an exception becomes a code and this thread's recent message.
#pragma once

#include <exception>

#include "core/error.h"

namespace foothill {

// Records the failure of an API call, and returns its code. Allocates nothing.
int ReportFailure(const char* call, const std::exception& failure) noexcept;

// That of this thread's latest failure.
ErrorKind RecentErrorKind() noexcept;
// Its code, which the caller may clear.
int& RecentCode() noexcept;

// Takes this thread's recent message, or returns null.
const char* TakeRecentMessage() noexcept;

// Runs the body of an API call.
template <class Body>
int Guard(const char* call, Body&& body) {
  try {
    body();
    return ACL_SUCCESS;
  } catch (const std::exception& failure) {
    return ReportFailure(call, failure);
  }
}

// Returns the pointer, or fails with `kCode`: the runtime, the operators and the executors each have their
// own.
template <int kCode, class T>
T* NotNull(T* pointer, const char* name) {
  if (pointer == nullptr) [[unlikely]] {
    Fail(kCode, "{} is null", name);
  }
  return pointer;
}

}  // namespace foothill
