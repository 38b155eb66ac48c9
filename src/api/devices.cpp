// Entry points for devices and contexts.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

// With no context, there is no telling which device is meant, so it counts for all.
void NotePeerAccess(const Context* context, int peer, bool is_enabled) {
  Observer* observer = ActiveObserver();
  for (int device = 0; observer != nullptr && device < ActiveBackend().DeviceCount(); ++device) {
    if (context == nullptr || context->device == device) observer->PeerAccess(device, peer, is_enabled);
  }
}

}  // namespace

aclError aclrtSetDevice(int32_t deviceId) {
  return Guard(__func__, [&] { SetDevice(deviceId); });
}

aclError aclrtResetDevice(int32_t deviceId) {
  return Guard(__func__, [&] { ResetDevice(deviceId, /*force=*/false); });
}

aclError aclrtResetDeviceForce(int32_t deviceId) {
  return Guard(__func__, [&] { ResetDevice(deviceId, /*force=*/true); });
}

aclError aclrtGetDevice(int32_t* deviceId) {
  return Guard(__func__, [&] {
    Given(deviceId, "deviceId");
    *deviceId = BoundContext().device;
  });
}

aclError aclrtGetDeviceCount(uint32_t* count) {
  return Guard(__func__, [&] {
    Given(count, "count");
    *count = ActiveBackend().DeviceCount();
  });
}

aclError aclrtSynchronizeDevice() {
  return Guard(__func__, [call = __func__] {
    // llama.cpp resets the device next, so it must be set.
    if (const Context* context = ContextIfAny(call, /*revives=*/true))
      return SynchronizeDevice(context->device, std::nullopt);
    SynchronizeDevice(std::nullopt, std::nullopt);
  });
}

aclError aclrtSynchronizeDeviceWithTimeout(int32_t timeout) {
  return Guard(__func__, [&] {
    const Deadline deadline = DeadlineAfter(timeout);
    SynchronizeDevice(CurrentContext().device, deadline);
  });
}

// The CPU's devices share one memory, and CUDA copies between any two GPUs, so there is nothing to switch.
aclError aclrtDeviceCanAccessPeer(int32_t* canAccessPeer, int32_t deviceId, int32_t peerDeviceId) {
  return Guard(__func__, [&] {
    Given(canAccessPeer, "canAccessPeer");
    RequireDevice(deviceId);
    RequireDevice(peerDeviceId);
    *canAccessPeer = 1;
  });
}

aclError aclrtDeviceEnablePeerAccess(int32_t peerDeviceId, uint32_t flags) {
  return Guard(__func__, [&, call = __func__] {
    RequireFlags(flags, 0);
    RequireDevice(peerDeviceId);
    NotePeerAccess(ContextIfAny(call), peerDeviceId, true);
  });
}

aclError aclrtDeviceDisablePeerAccess(int32_t peerDeviceId) {
  return Guard(__func__, [&] {
    RequireDevice(peerDeviceId);
    NotePeerAccess(&CurrentContext(), peerDeviceId, false);
  });
}

aclError aclrtCreateContext(aclrtContext* context, int32_t deviceId) {
  return Guard(__func__, [&] {
    Given(context, "context");
    *context = CreateContext(deviceId);
  });
}

aclError aclrtDestroyContext(aclrtContext context) {
  return Guard(__func__, [&] { DestroyContext(Given(context, "context")); });
}

aclError aclrtSetCurrentContext(aclrtContext context) {
  return Guard(__func__, [&] { SetCurrentContext(Given(context, "context")); });
}

aclError aclrtGetCurrentContext(aclrtContext* context) {
  return Guard(__func__, [&] {
    Given(context, "context");
    *context = BoundContext().handle;
  });
}
