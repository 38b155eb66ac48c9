// The checker's rules. It takes no lock: checker.cpp does, and docs/tools.md describes what it finds.
#pragma once

#include <unordered_map>

#include "tools/check/allocations.h"
#include "tools/check/postponed.h"
#include "tools/check/reporter.h"

namespace foothill::check {

// Stands where a stream's number would, for work that the host does at once.
inline constexpr uint64_t kHostItself = 0;

// Who makes a call.
struct Caller {
  uint64_t stream = kHostItself;
  TaskId host_function = {};  // The one that this thread is running, if any.
};

class Rules {
 public:
  // Each refuses a call that reaches outside live memory, and reports one that conflicts with unfinished
  // work.
  void CheckLaunch(const SharedCall& call, const Caller& caller);
  void CheckCopy(const SharedCall& call, const Caller& caller);

  // The runtime refuses a bad free itself. After a good one, the pages stay in quarantine.
  void CheckFree(const SharedCall& call, void* memory, bool host, const std::shared_ptr<void>& pages,
                 const Caller& caller);

  void CheckUnmap(const SharedCall& call, void* address, size_t bytes, const Caller& caller);

  void Created(const char* kind, const void* key, const CallStack& stack) { live_[key] = {kind, stack}; }
  void Destroyed(const void* key) { live_.erase(key); }

  // The child of a fork runs none of its parent's work, and owes none of its cleaning up.
  void ContinueInChild();
  void Finish();

  HappensBefore order;
  Postponed postponed;
  Allocations allocations;
  Reporter reporter;

 private:
  struct LiveHandle {
    const char* kind;
    CallStack stack;
  };

  [[noreturn]] void RefuseCall(int code, const Finding& finding);
  void RequireInside(int code, const Call& call, const Access& access, const Allocation& allocation);
  void CheckAndRemember(const SharedCall& call, const Caller& caller);
  Allocation* PlaceOf(const Access& access);
  void ReportConflicts(const Call& call, const Access& access, const char* verb, const Allocation& allocation,
                       const Caller& caller);
  bool IsOrdered(const Use& use, const Caller& caller) const;
  void ReportLeaks();

  std::unordered_map<const void*, LiveHandle> live_;
  size_t forgotten_uses_ = 0;
  bool in_child_ = false;
};

}  // namespace foothill::check
