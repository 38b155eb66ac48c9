// Devices, their contexts, and each thread's current one.
#pragma once

#include <cstdint>

#include "acl/acl_base.h"

namespace foothill {

struct Context {
  aclrtContext handle = nullptr;
  int device = 0;
  bool is_default = false;
  aclrtStream default_stream = nullptr;
  int64_t determinism = 0;  // Only kept: every kernel is deterministic anyway.
};

void RequireDevice(int device);

void SetDevice(int device);
// With `force`, it drops all the device's references. Releasing a context throws the faults of its work.
void ResetDevice(int device, bool force);

aclrtContext CreateContext(int device);
void DestroyContext(aclrtContext handle);

void SetCurrentContext(aclrtContext handle);

// Fails if this thread has none, or it has been destroyed. The result is the thread's own copy.
const Context& BoundContext();

// The same, but a thread whose device has been reset gets that device set again. llama.cpp resets more often
// than it sets.
const Context& CurrentContext();

// For the calls that llama.cpp makes on any thread. Null in place of a failure, which the checker reports.
const Context* ContextIfAny(const char* call, bool revives = false);

// llama.cpp destroys its stream and its event after its reset, which may have been the last. Asking whether
// that took the handle forgets it.
void NoteLostInReset(const void* handle);
bool WasLostInReset(const char* call, const void* handle);

// This thread's, which may be null or destroyed.
aclrtContext ContextHandle();

void SetDeterminism(int64_t level);

// For a thread of ours while it runs the program's code. It has no context afterwards.
class ContextScope {
 public:
  explicit ContextScope(aclrtContext handle);
  ~ContextScope();
  ContextScope(const ContextScope&) = delete;
  ContextScope& operator=(const ContextScope&) = delete;
};

}  // namespace foothill
