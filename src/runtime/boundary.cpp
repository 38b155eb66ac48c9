#include "runtime/boundary.h"

#include <cstdio>
#include <new>

#include "runtime/observer.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

// No destructor and no heap: it must work when memory is short, and while the thread is exiting.
struct RecentMessage {
  char text[2048];
  ErrorKind kind;
  bool pending;
  int code;
};

constinit thread_local RecentMessage recent = {};

bool IsOutOfMemory(const std::exception& failure) {
  return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
         dynamic_cast<const std::length_error*>(&failure) != nullptr;
}

int CodeOf(const std::exception& failure) {
  if (const auto* error = dynamic_cast<const Error*>(&failure)) return error->code();
  return IsOutOfMemory(failure) ? ACL_ERROR_RT_MEMORY_ALLOCATION : ACL_ERROR_RT_INTERNAL_ERROR;
}

}  // namespace

int ReportFailure(const char* call, const std::exception& failure) noexcept {
  const int code = CodeOf(failure);
  std::snprintf(recent.text, sizeof(recent.text), "%s: %s", call,
                IsOutOfMemory(failure) ? "out of host memory" : failure.what());
  const auto* error = dynamic_cast<const Error*>(&failure);
  recent.kind = error != nullptr ? error->kind() : ErrorKind::kValue;
  recent.pending = true;
  recent.code = code;
  if (LogsErrors()) std::fprintf(stderr, "foothill: error %d: %s\n", code, recent.text);
  if (Observer* observer = ActiveObserver()) observer->Failed(call, code, recent.text);
  return code;
}

ErrorKind RecentErrorKind() noexcept { return recent.kind; }

int& RecentCode() noexcept { return recent.code; }

const char* TakeRecentMessage() noexcept {
  if (!recent.pending) return nullptr;
  recent.pending = false;
  if (Observer* observer = ActiveObserver()) observer->FailureNoticed();
  return recent.text;
}

}  // namespace foothill
