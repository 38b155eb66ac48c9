#include "tools/check/rules.h"

#include "tools/check/failures.h"
#include "tools/check/guarded_memory.h"

namespace foothill::check {
namespace {

const char* Verb(const Access& access) { return access.writes ? "writes" : "reads"; }

Finding NamedIfAny(const Allocation* allocation, const Finding& finding) {
  return allocation != nullptr ? allocation->Named(finding) : finding;
}

int DeviceOf(const Allocation* allocation) { return allocation != nullptr ? allocation->device : kHost; }

}  // namespace

void Rules::CheckLaunch(const SharedCall& call, const Caller& caller) {
  for (const Access& access : call->accesses) {
    // The base address says which allocation was meant, even if the view has run into the next one.
    Allocation* allocation = allocations.Find(Address(access.buffer, 0), Address(access.buffer, 1));
    if (allocation == nullptr) allocation = allocations.Find(access.begin(), access.end());
    if (allocation == nullptr || (allocation->device == kHost && !allocations.IsMapped(access.begin()))) {
      const char* place = allocation != nullptr
                              ? "in host memory"
                              : "in no live allocation: a host pointer, or memory freed long ago";
      Refuse(
          reporter_, ACLNN_ERR_PARAM_INVALID,
          NamedIfAny(allocation,
                     {Severity::kError, "not device memory",
                      fmt::format("{} is at {}, which is {}", access.name, access.buffer, place), call.get(),
                      "allocate it with aclrtMalloc, and copy the data there with aclrtMemcpy"}));
    }
    RequireInside(ACLNN_ERR_PARAM_INVALID, *call, access, *allocation);
    if (allocation->device != kHost && allocation->device != caller.device &&
        !peers.contains({caller.device, allocation->device}))
      ReportNoPeerAccess(*call, access, *allocation, caller.device);
  }
  postponed.InTurn(caller.stream, [this, call, caller] { CheckAndRemember(call, caller); });
}

// An end that touches no allocation is ordinary host memory, of which nothing is known. Nor is
// anything known of what lies beside registered memory.
void Rules::CheckCopy(const SharedCall& call, const Caller& caller) {
  for (const Access& access : call->accesses) {
    const Allocation* allocation = allocations.Find(access.begin(), access.end());
    if (allocation != nullptr && !allocation->is_registered)
      RequireInside(ACL_ERROR_RT_PARAM_INVALID, *call, access, *allocation);
  }
  if (call->accesses.size() == 2) {
    const Allocation* target = PlaceOf(call->accesses[0]);
    const int to = DeviceOf(target);
    const int from = DeviceOf(PlaceOf(call->accesses[1]));
    if (to == kHost && from == kHost && caller.stream != kHostItself) {
      reporter_.Report({Severity::kError, "host to host",
                        "both ends are host memory; a PCIe card would give 207000", call.get(),
                        "synchronize the stream, and then use aclrtMemcpy or memcpy"});
    }
    if (to != kHost && from != kHost && to != from && !peers.contains({to, from}) &&
        !peers.contains({from, to}))
      ReportNoPeerAccess(*call, call->accesses[0], *target, from);
  }
  postponed.InTurn(caller.stream, [this, call, caller] { CheckAndRemember(call, caller); });
}

void Rules::CheckFree(const SharedCall& call, void* memory, bool host, const std::shared_ptr<void>& pages,
                      const Caller& caller) {
  Allocation* allocation = allocations.Find(Address(memory, 0), Address(memory, 1));
  const bool is_start = allocation != nullptr && allocation->begin == Address(memory, 0);
  if (is_start && allocation->freed_by) {
    ExpectFailure(call->name);
    return reporter_.Report(
        allocation->Named({Severity::kError, "double free", fmt::format("{} has been freed already", memory),
                           call.get(), "free it only once", allocation->freed_by.get()}));
  }
  if (!is_start || allocation->is_registered || allocation->mappings ||
      host != (allocation->device == kHost)) {
    ExpectFailure(call->name);
    return reporter_.Report(
        NamedIfAny(allocation,
                   {Severity::kError, "bad free",
                    fmt::format("{} is not an address that {} returned", memory,
                                host ? "aclrtMallocHost" : "aclrtMalloc"),
                    call.get(),
                    "give aclrtFree what aclrtMalloc returned, and aclrtFreeHost what aclrtMallocHost did"}));
  }
  const size_t bytes = allocation->end - allocation->begin;
  const bool is_in_use = ReportConflicts(*call, BytesAccess("memory", memory, bytes, /*writes=*/true),
                                         "frees", *allocation, caller);
  if (host) host_copies.ReleaseIn({allocation->begin, allocation->end});
  // Nothing can read freed device memory, so only the host's is worth the time.
  if (host && !is_in_use) std::memset(Touchable(memory), kPoison, bytes);
  allocations.Free(*allocation, call, pages);
}

void Rules::CheckUnmap(const SharedCall& call, void* address, size_t bytes, const Caller& caller) {
  const Access access = BytesAccess("memory", address, bytes, /*writes=*/true);
  ReportConflicts(*call, access, "unmaps", *allocations.Find(access.begin(), access.end()), caller);
}

FaultListener::Next Rules::CheckFault(uintptr_t address, const CallStack& stack, const Caller& caller,
                                      bool can_step) {
  // The last page of a block may be closed beyond the block's end.
  const Allocation* allocation = allocations.Find(address, address + 1);
  if (allocation == nullptr) allocation = allocations.Find(address & -kHostPage, address + 1);
  if (allocation == nullptr || allocation->is_registered) return FaultListener::Next::kCrash;
  if (allocation->device == kHost) return host_copies.Faulted(address, stack, caller.host_function, can_step);
  const report::ApiCall toucher{"the program's own code", {}, "", stack};
  reporter_.Report(allocation->Named(
      {Severity::kError, "host touches device memory",
       fmt::format(
           "the host reads or writes byte {} of {}device memory; on a chip too, that is a segmentation fault",
           address - allocation->begin, allocation->freed_by ? "freed " : ""),
       &toucher, "copy it to or from the host with aclrtMemcpy", allocation->freed_by.get()}));
  return FaultListener::Next::kCrash;
}

void Rules::RequireInside(int code, const Call& call, const Access& access, const Allocation& allocation) {
  if (allocation.freed_by) {
    Refuse(
        reporter_, code,
        allocation.Named({Severity::kError, "use after free",
                          fmt::format("{} is at {}, which has been freed", access.name, access.buffer), &call,
                          "free it only after its last use, and a synchronize", allocation.freed_by.get()}));
  }
  if (access.begin() < allocation.begin || access.end() > allocation.end) {
    const auto offset = [&](uintptr_t address) { return static_cast<int64_t>(address - allocation.begin); };
    Refuse(reporter_, code,
           allocation.Named(
               {Severity::kError, "overrun",
                fmt::format("{} reaches bytes {} to {} of an allocation of {}", access.name,
                            offset(access.begin()), offset(access.end()) - 1, offset(allocation.end)),
                &call, "allocate more, or correct the size, type, strides or offset"}));
  }
  if (const uintptr_t gap = allocation.FirstUnmapped(access.begin(), access.end()); gap < access.end()) {
    Refuse(
        reporter_, code,
        allocation.Named({Severity::kError, "unmapped memory",
                          fmt::format("{} reaches {:#x}, which is reserved but not mapped", access.name, gap),
                          &call, "map memory there with aclrtMapMem, or correct the size or offset"}));
  }
}

// Null for ordinary host memory, and for what has been freed while the call's turn was put off.
Allocation* Rules::PlaceOf(const Access& access) {
  Allocation* allocation = allocations.Find(access.begin(), access.end());
  return allocation != nullptr && !allocation->freed_by ? allocation : nullptr;
}

void Rules::CheckAndRemember(const SharedCall& call, const Caller& caller) {
  InlineVector<Allocation*, 8> places;
  for (const Access& access : call->accesses) {
    Allocation* place = places.Append(PlaceOf(access));
    if (place == nullptr) continue;
    ReportConflicts(*call, access, Verb(access), *place, caller);
    if (access.reads && place->device != kHost) ReportUnwritten(*call, access, *place);
  }
  const TaskId task = caller.stream != kHostItself ? order.Queue(caller.stream) : TaskId();
  for (int i = 0; i < places.size(); ++i) {
    const Access& access = call->accesses[i];
    if (places[i] == nullptr) continue;
    if (access.writes && !access.is_workspace && places[i]->device != kHost) places[i]->written.Add(access);
    if (caller.stream == kHostItself) continue;
    const Use use{access.begin(), access.end(), task, call, &access};
    if (places[i]->device == kHost && !call->is_launch) host_copies.Watch(use, *places[i]);
    forgotten_uses += places[i]->Remember(use, order);
  }
}

// What a host function does at once is over before the work that waits for that function.
bool Rules::IsOrdered(const Use& use, const Caller& caller) const {
  return order.Precedes(use.task, caller.stream) ||
         (caller.stream == kHostItself && order.ComesAfter(use.task, caller.host_function));
}

// Only the latest conflict: waiting for that one usually mends the earlier ones too.
bool Rules::ReportConflicts(const Call& call, const Access& access, const char* verb,
                            const Allocation& allocation, const Caller& caller) {
  const uintptr_t begin = access.begin();
  const uintptr_t end = access.end();
  const auto conflict = std::find_if(allocation.uses.rbegin(), allocation.uses.rend(), [&](const Use& use) {
    return use.begin < end && begin < use.end && (access.writes || use.access->writes) &&
           !IsOrdered(use, caller) &&
           FindOverlap(access.view, access.buffer, use.access->view, use.access->buffer) == Overlap::kSome;
  });
  if (conflict == allocation.uses.rend()) return false;

  const Call& earlier = *conflict->call;
  const bool on_host = caller.stream == kHostItself;
  reporter_.Report(allocation.Named(
      {Severity::kError, on_host ? "missing synchronize" : "race between streams",
       fmt::format("{} {} {} while {} {} the same bytes as {}", call.name, verb, access.name, earlier.name,
                   conflict->access->writes ? "may still be writing" : "may still be reading",
                   conflict->access->name),
       &call,
       on_host ? fmt::format("{} waits for no stream, so synchronize {} before it", call.name, earlier.stream)
               : fmt::format("record an event on {} after the earlier call, and have {} wait for it with "
                             "aclrtStreamWaitEvent",
                             earlier.stream, call.stream),
       &earlier}));
  return true;
}

void Rules::ReportUnwritten(const Call& call, const Access& access, Allocation& allocation) {
  const Written::Share share = allocation.written.ShareOf(access);
  if (share == Written::Share::kAll || unfinished_host_functions > 0) return;
  const bool is_none = share == Written::Share::kNone;
  reporter_.Report(
      allocation.Named({is_none ? Severity::kError : Severity::kWarning, "unwritten memory",
                        fmt::format("{} reads {}, {} of which has been written", call.name, access.name,
                                    is_none ? "none" : "only a part"),
                        &call,
                        is_none ? "write it first: device memory starts as garbage, and not as zeros"
                                : "unless the rest is padding that no result depends on, write it first"}));
}

void Rules::ReportNoPeerAccess(const Call& call, const Access& access, const Allocation& allocation,
                               int device) {
  reporter_.Report(allocation.Named(
      {Severity::kError, "no peer access",
       fmt::format("{} is on device {}, to which device {} has no access", access.name, allocation.device,
                   device),
       &call,
       fmt::format(
           "call aclrtDeviceEnablePeerAccess({}, 0) on device {} first, or keep the data on one device",
           allocation.device, device)}));
}

}  // namespace foothill::check
