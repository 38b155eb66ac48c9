#include "runtime/context.h"

#include <array>
#include <atomic>
#include <vector>

#include "runtime/backend.h"
#include "runtime/event.h"
#include "runtime/handle_table.h"
#include "runtime/once.h"
#include "runtime/settings.h"
#include "runtime/stream.h"

namespace foothill {
namespace {

struct Device {
  int64_t references = 0;
  aclrtContext default_context = nullptr;
};

struct Devices {
  ForkSafeMutex mutex;
  std::vector<Device> list = std::vector<Device>(ActiveBackend().DeviceCount());
};

auto& Contexts() { return Immortal<HandleTable<Context, HandleKind::kContext>>(); }

// Counts changes to any context, so that a thread can tell without a lock that its copy is still good.
constinit std::atomic<uint64_t> changes = 1;

struct Current {
  Context copy;
  uint64_t changes_seen = 0;
};

constinit thread_local Current current;

void Bind(aclrtContext handle) { current = {{.handle = handle}}; }

std::shared_ptr<Context> FindContext(aclrtContext handle) {
  auto context = Contexts().Find(handle);
  if (!context) Fail(ACL_ERROR_RT_INVALID_HANDLE, "the context has been destroyed, or is not a context");
  return context;
}

aclrtContext AddContext(int device, bool is_default) {
  const auto context = std::make_shared<Context>(Context{.device = device, .is_default = is_default});
  context->handle = Contexts().Add(context);
  try {
    context->default_stream = CreateStream(*context);
  } catch (...) {
    Contexts().Remove(context->handle);
    throw;
  }
  return context->handle;
}

// The context's work has been waited for.
void RemoveContext(aclrtContext handle) {
  if (const auto context = Contexts().Remove(handle)) {
    ++changes;
    ForgetStreamsOf(*context);
    ForgetEventsOf(*context);
  }
  if (current.copy.handle == handle && !current.copy.is_default) Bind(nullptr);
}

// Drops a reference, unless it is the last one and `drained` is not yet its context. Returns the context
// if the reference was the last.
aclrtContext DropReference(int device, bool force, aclrtContext drained) {
  auto& devices = Immortal<Devices>();
  const auto lock = devices.mutex.Lock();
  Device& state = devices.list[device];
  if (state.references == 0) {
    Fail(ACL_ERROR_RT_CONTEXT_RELEASE_ERROR,
         "device {} is not set: each aclrtResetDevice needs an aclrtSetDevice before it", device);
  }
  const bool last = force || state.references == 1;
  if (!last) --state.references;
  if (last && state.default_context == drained) state.references = 0;
  return last ? state.default_context : nullptr;
}

// The streams and events that the latest resets have destroyed.
constinit std::array<std::atomic<const void*>, 64> lost_in_reset = {};
constinit std::atomic<size_t> losses = 0;

bool Refresh(Current& own) {
  const uint64_t seen = changes;
  return Contexts().Visit(own.copy.handle, [&](const Context& context) { own = {context, seen}; });
}

[[noreturn]] void FailWithoutContext() {
  ActiveBackend();  // A bad setting is the likelier cause, and the more useful message.
  Fail(ACL_ERROR_RT_CONTEXT_NULL, "{}; call aclrtSetDevice or aclrtSetCurrentContext on it first",
       current.copy.handle == nullptr ? "this thread has no context"
                                      : "this thread's context has been destroyed");
}

void TolerateNoContext(const char* call, const char* why) {
  if (Observer* observer = ActiveObserver()) {
    observer->Tolerated(call, {"no context", fmt::format("{}; a chip would give 107002", why),
                               "call aclrtSetDevice on this thread first"});
  }
}

void BindDefaultContext(int device, bool counts_reference) {
  auto& devices = Immortal<Devices>();
  const auto lock = devices.mutex.Lock();
  Device& state = devices.list[device];
  if (state.references == 0) state.default_context = AddContext(device, /*is_default=*/true);
  if (state.references == 0 || counts_reference) ++state.references;
  current = {{.handle = state.default_context, .device = device, .is_default = true}};
}

[[gnu::noinline]] bool RefreshOrRevive(Current& own) {
  if (Refresh(own)) return true;
  if (!own.copy.is_default) return false;
  TolerateNoContext("a call after the last aclrtResetDevice", "this thread's device has been reset");
  BindDefaultContext(own.copy.device, /*counts_reference=*/false);
  return Refresh(own);
}

}  // namespace

void RequireDevice(int device) {
  const int count = ActiveBackend().DeviceCount();
  if (0 <= device && device < count) return;
  if (GetSettings().visible_devices) {
    Fail(ACL_ERROR_RT_INVALID_DEVICEID,
         "deviceId is {}, but ASCEND_RT_VISIBLE_DEVICES leaves {} device{}, numbered from 0", device, count,
         count == 1 ? "" : "s");
  }
  Fail(ACL_ERROR_RT_INVALID_DEVICEID,
       "deviceId is {}; expected 0 to {} (on the CPU, FOOTHILL_DEVICES sets how many there are)", device,
       count - 1);
}

void SetDevice(int device) {
  RequireDevice(device);
  NoteDeviceUse("aclrtSetDevice");
  BindDefaultContext(device, /*counts_reference=*/true);
}

// The wait comes before the last reference goes, so a reset that cannot wait leaves the device set.
void ResetDevice(int device, bool force) {
  RequireDevice(device);
  NoteDeviceUse("aclrtResetDevice");
  aclrtContext drained = nullptr;
  TaskFaults faults;
  while (aclrtContext last = DropReference(device, force, drained)) {
    if (last == drained) {
      RemoveContext(last);
      return Report(faults);
    }
    if (const auto context = Contexts().Find(last)) faults = DrainStreamsOf(*context);
    drained = last;
  }
}

aclrtContext CreateContext(int device) {
  RequireDevice(device);
  Bind(AddContext(device, /*is_default=*/false));
  return current.copy.handle;
}

void DestroyContext(aclrtContext handle) {
  const auto context = FindContext(handle);
  if (context->is_default) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "this is the default context of device {}; aclrtResetDevice releases it",
         context->device);
  }
  const TaskFaults faults = DrainStreamsOf(*context);
  RemoveContext(handle);
  Report(faults);
}

void SetCurrentContext(aclrtContext handle) {
  const auto context = FindContext(handle);
  current = {{.handle = handle, .device = context->device, .is_default = context->is_default}};
}

const Context& BoundContext() {
  if (!Refresh(current)) FailWithoutContext();
  return current.copy;
}

const Context& CurrentContext() {
  Current& own = current;
  if (own.changes_seen != changes && !RefreshOrRevive(own)) FailWithoutContext();
  return own.copy;
}

const Context* ContextIfAny(const char* call, bool revives) {
  Current& own = current;
  if (own.changes_seen == changes || (revives ? RefreshOrRevive(own) : Refresh(own))) return &own.copy;
  ActiveBackend();  // A bad setting still fails the call.
  TolerateNoContext(call, "this thread has no context");
  return nullptr;
}

void NoteLostInReset(const void* handle) { lost_in_reset[losses++ % lost_in_reset.size()] = handle; }

bool WasLostInReset(const char* call, const void* handle) {
  const auto take = [&](std::atomic<const void*>& lost) {
    const void* expected = handle;
    return lost == handle && lost.compare_exchange_strong(expected, nullptr);
  };
  if (std::none_of(lost_in_reset.begin(), lost_in_reset.end(), take)) return false;
  if (Observer* observer = ActiveObserver()) {
    observer->Tolerated(call,
                        {"destroyed after a reset", "the last aclrtResetDevice has destroyed it already",
                         "destroy streams and events before resetting their device"});
  }
  return true;
}

aclrtContext ContextHandle() { return current.copy.handle; }

void SetDeterminism(int64_t level) {
  Contexts().Visit(CurrentContext().handle, [&](Context& context) { context.determinism = level; });
  ++changes;
}

ContextScope::ContextScope(aclrtContext handle) { Bind(handle); }
ContextScope::~ContextScope() { Bind(nullptr); }

}  // namespace foothill
