// Devices, their contexts, and each thread's current one.
#pragma once

#include "acl/acl_base.h"

namespace foothill {

struct Context {
  aclrtContext handle = nullptr;
  int device = 0;
  bool is_default = false;
  aclrtStream default_stream = nullptr;
  bool deterministic = false;  // Only kept: every kernel is deterministic anyway.
};

void SetDevice(int device);
void ResetDevice(int device);

aclrtContext CreateContext(int device);
void DestroyContext(aclrtContext handle);

void SetCurrentContext(aclrtContext handle);

// Fails if this thread has none, or it has been destroyed. The result is the thread's own copy.
const Context& CurrentContext();

void SetDeterministic(bool deterministic);

}  // namespace foothill
