#include "tools/check/rules.h"

namespace foothill::check {
namespace {

const char* Verb(const Access& access) { return access.writes ? "writes" : "reads"; }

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
      RefuseCall(
          ACLNN_ERR_PARAM_INVALID,
          {Severity::kError, "not device memory",
           fmt::format("{} is at {}, which is {}", access.name, access.buffer, place), call.get(), nullptr,
           allocation, "allocate it with aclrtMalloc, and copy the data there with aclrtMemcpy"});
    }
    RequireInside(ACLNN_ERR_PARAM_INVALID, *call, access, *allocation);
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
  postponed.InTurn(caller.stream, [this, call, caller] { CheckAndRemember(call, caller); });
}

void Rules::CheckFree(const SharedCall& call, void* memory, bool host, const std::shared_ptr<void>& pages,
                      const Caller& caller) {
  Allocation* allocation = allocations.Find(Address(memory, 0), Address(memory, 1));
  const bool is_start = allocation != nullptr && allocation->begin == Address(memory, 0);
  if (is_start && allocation->freed_by) {
    reporter.Report({Severity::kError, "double free", fmt::format("{} has been freed already", memory),
                     call.get(), allocation->freed_by.get(), allocation, "free it only once"});
    return;
  }
  if (!is_start || allocation->is_registered || allocation->mappings ||
      host != (allocation->device == kHost)) {
    reporter.Report({Severity::kError, "bad free",
                     fmt::format("{} is not an address that {} returned", memory,
                                 host ? "aclrtMallocHost" : "aclrtMalloc"),
                     call.get(), nullptr, allocation,
                     "give aclrtFree what aclrtMalloc returned, and aclrtFreeHost what aclrtMallocHost did"});
    return;
  }
  ReportConflicts(*call, BytesAccess("memory", memory, allocation->end - allocation->begin, /*writes=*/true),
                  "frees", *allocation, caller);
  allocations.Free(*allocation, call, pages);
}

void Rules::CheckUnmap(const SharedCall& call, void* address, size_t bytes, const Caller& caller) {
  const Access access = BytesAccess("memory", address, bytes, /*writes=*/true);
  ReportConflicts(*call, access, "unmaps", *allocations.Find(access.begin(), access.end()), caller);
}

void Rules::RefuseCall(int code, const Finding& finding) {
  reporter.Report(finding);
  Fail(code, "{}: {}", finding.rule, finding.headline);
}

void Rules::RequireInside(int code, const Call& call, const Access& access, const Allocation& allocation) {
  if (allocation.freed_by) {
    RefuseCall(
        code, {Severity::kError, "use after free",
               fmt::format("{} is at {}, which has been freed", access.name, access.buffer), &call,
               allocation.freed_by.get(), &allocation, "free it only after its last use, and a synchronize"});
  }
  if (access.begin() < allocation.begin || access.end() > allocation.end) {
    const auto offset = [&](uintptr_t address) { return static_cast<int64_t>(address - allocation.begin); };
    RefuseCall(code,
               {Severity::kError, "overrun",
                fmt::format("{} reaches bytes {} to {} of an allocation of {}", access.name,
                            offset(access.begin()), offset(access.end()) - 1, offset(allocation.end)),
                &call, nullptr, &allocation, "allocate more, or correct the size, type, strides or offset"});
  }
  if (const uintptr_t gap = allocation.FirstUnmapped(access.begin(), access.end()); gap < access.end()) {
    RefuseCall(code,
               {Severity::kError, "unmapped memory",
                fmt::format("{} reaches {:#x}, which is reserved but not mapped", access.name, gap), &call,
                nullptr, &allocation, "map memory there with aclrtMapMem, or correct the size or offset"});
  }
}

// Null for ordinary host memory, and for what has been freed while the call's turn was put off.
Allocation* Rules::PlaceOf(const Access& access) {
  Allocation* allocation = allocations.Find(access.begin(), access.end());
  return allocation != nullptr && !allocation->freed_by ? allocation : nullptr;
}

void Rules::CheckAndRemember(const SharedCall& call, const Caller& caller) {
  std::vector<Allocation*> places;
  places.reserve(call->accesses.size());
  for (const Access& access : call->accesses) places.push_back(PlaceOf(access));
  for (size_t i = 0; i < places.size(); ++i) {
    if (places[i] != nullptr)
      ReportConflicts(*call, call->accesses[i], Verb(call->accesses[i]), *places[i], caller);
  }
  if (caller.stream == kHostItself) return;
  const TaskId task = order.Queue(caller.stream);
  for (size_t i = 0; i < places.size(); ++i) {
    const Access& access = call->accesses[i];
    if (places[i] != nullptr)
      forgotten_uses_ += places[i]->Remember({access.begin(), access.end(), task, call, &access}, order);
  }
}

bool Rules::IsOrdered(const Use& use, const Caller& caller) const {
  if (order.Precedes(use.task, caller.stream)) return true;
  // What a host function does at once is over before the work that waits for that function.
  const TaskId function = caller.host_function;
  return caller.stream == kHostItself && function.number != 0 && use.task.number > function.number &&
         order.Follows(use.task.stream, function);
}

// Only the latest conflict: waiting for that one usually mends the earlier ones too.
void Rules::ReportConflicts(const Call& call, const Access& access, const char* verb,
                            const Allocation& allocation, const Caller& caller) {
  const uintptr_t begin = access.begin();
  const uintptr_t end = access.end();
  const auto conflict = std::find_if(allocation.uses.rbegin(), allocation.uses.rend(), [&](const Use& use) {
    return use.begin < end && begin < use.end && (access.writes || use.access->writes) &&
           !IsOrdered(use, caller) &&
           FindOverlap(access.view, access.buffer, use.access->view, use.access->buffer) == Overlap::kSome;
  });
  if (conflict == allocation.uses.rend()) return;

  const Call& earlier = *conflict->call;
  const bool on_host = caller.stream == kHostItself;
  reporter.Report(
      {Severity::kError, on_host ? "missing synchronize" : "race between streams",
       fmt::format("{} {} {} while {} {} the same bytes as {}", call.name, verb, access.name, earlier.name,
                   conflict->access->writes ? "may still be writing" : "may still be reading",
                   conflict->access->name),
       &call, &earlier, &allocation,
       on_host ? fmt::format("{} waits for no stream, so synchronize {} before it", call.name, earlier.stream)
               : fmt::format("record an event on {} after the earlier call, and have {} wait for it with "
                             "aclrtStreamWaitEvent",
                             earlier.stream, call.stream)});
}

void Rules::ReportLeaks() {
  struct Group {
    size_t count = 0;
    size_t bytes = 0;
    const Allocation* example = nullptr;
  };
  std::map<std::pair<std::string_view, CallStack>, Group> groups;
  for (const auto& [key, handle] : live_) ++groups[{handle.kind, handle.stack}].count;
  for (const auto& [address, allocation] : allocations.all()) {
    if (allocation.freed_by || allocation.is_registered) continue;
    Group& group = groups[{allocation.mappings ? "reservation" : "allocation", allocation.made_by->stack}];
    group = {group.count + 1, group.bytes + allocation.end - allocation.begin, &allocation};
  }
  for (const auto& [origin, group] : groups) {
    const Call made{group.example != nullptr ? group.example->made_by->name : "the one that created it",
                    {},
                    "",
                    {},
                    origin.second};
    const bool one = group.count == 1;
    reporter.Report(
        {Severity::kWarning, "leak",
         fmt::format("{} {}{}{} {} still live at exit", group.count, origin.first, one ? "" : "s",
                     group.example != nullptr ? fmt::format(" ({} bytes)", group.bytes) : "",
                     one ? "is" : "are"),
         &made, nullptr, nullptr,
         group.example != nullptr ? "free it after its last use" : "destroy it after its last use"});
  }
}

void Rules::ContinueInChild() {
  in_child_ = true;
  order.FinishAll();
  postponed.Clear();
  reporter = {};
}

void Rules::Finish() {
  if (!in_child_) ReportLeaks();
  if (!in_child_ || !reporter.empty()) reporter.Summarize(forgotten_uses_);
}

}  // namespace foothill::check
