// Devices, their contexts, and each thread's current one.
#pragma once

#include <atomic>
#include <memory>

#include "acl/acl_base.h"

namespace foothill {

struct Context {
  int device = 0;
  bool is_default = false;
  aclrtStream default_stream = nullptr;
  std::atomic<bool> deterministic = false;
};

void SetDevice(int device);
void ResetDevice(int device);

aclrtContext CreateContext(int device);
void DestroyContext(aclrtContext handle);

void SetCurrentContext(aclrtContext handle);

// Both fail if this thread has none, or it has been destroyed.
std::shared_ptr<Context> CurrentContext();
aclrtContext CurrentContextHandle();

}  // namespace foothill
