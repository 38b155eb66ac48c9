// What the entry points share.
#pragma once

#include "core/numbers.h"
#include "runtime/boundary.h"
#include "runtime/observer.h"

namespace foothill {

// A pointer or handle that an aclrt call needs.
template <class T>
T* Given(T* pointer, const char* name) {
  return NotNull<ACL_ERROR_INVALID_PARAM>(pointer, name);
}

// A C caller can pass any number as an enum, which C++ may not read as that enum.
template <class Enum>
int32_t NumberOf(const Enum& value) {
  return BitCast<int32_t>(value);
}

template <class Enum>
int32_t RequireEnum(const Enum& value, Enum last, const char* name) {
  const int32_t number = NumberOf(value);
  if (number < 0 || number > last)
    Fail(ACL_ERROR_INVALID_PARAM, "{} is {}; expected 0 to {}", name, number, NumberOf(last));
  return number;
}

inline void RequireFlags(uint64_t flag, uint64_t known) {
  if ((flag & ~known) != 0)
    Fail(ACL_ERROR_INVALID_PARAM, "flag is {:#x}; expected no bits outside {:#x}", flag, known);
}

inline void RequireSize(size_t size) {
  if (size == 0) Fail(ACL_ERROR_INVALID_PARAM, "size is 0; expected at least one byte");
}

// Null if make() fails.
template <class Make>
auto CreateDescriptor(const char* call, Make&& make) {
  decltype(make()) descriptor = nullptr;
  Guard(call, [&] { descriptor = NoteCreated("descriptor", make()); });
  return descriptor;
}

inline Deadline DeadlineAfter(int32_t timeout) {
  if (timeout < -1)
    Fail(ACL_ERROR_INVALID_PARAM, "timeout is {}; expected milliseconds, or -1 for no limit", timeout);
  return timeout < 0 ? std::nullopt : Deadline(Clock::now() + std::chrono::milliseconds(timeout));
}

}  // namespace foothill
