// The checker's rules on memory. It takes no lock: checker.cpp does, and docs/checker.md describes what it
// finds.
#pragma once

#include <set>

#include "tools/check/allocations.h"
#include "tools/check/host_copies.h"
#include "tools/check/postponed.h"
#include "tools/report/reporter.h"

namespace foothill::check {

// Stands where a stream's number would, for work that the host does at once.
inline constexpr uint64_t kHostItself = 0;

// Who makes a call.
struct Caller {
  uint64_t stream = kHostItself;
  int device = kHost;         // The stream's.
  TaskId host_function = {};  // The one that this thread is running, if any.
};

class Rules {
 public:
  explicit Rules(report::Reporter& reporter)
      : host_copies(order, allocations, reporter), reporter_(reporter) {}

  // Each refuses a call that reaches outside live memory, and reports one that conflicts with unfinished
  // work, or that reads what was never written.
  void CheckLaunch(const SharedCall& call, const Caller& caller);
  void CheckCopy(const SharedCall& call, const Caller& caller);

  // The runtime refuses a bad free itself. After a good one, the pages stay in quarantine.
  void CheckFree(const SharedCall& call, void* memory, bool host, const std::shared_ptr<void>& pages,
                 const Caller& caller);

  void CheckUnmap(const SharedCall& call, void* address, size_t bytes, const Caller& caller);

  FaultListener::Next CheckFault(uintptr_t address, const CallStack& stack, const Caller& caller,
                                 bool can_step);

  HappensBefore order;
  Postponed postponed;
  Allocations allocations;
  HostCopies host_copies;
  std::set<std::pair<int, int>> peers;                // Each a device, and one whose memory it may use.
  std::atomic<size_t> unfinished_host_functions = 0;  // One of them may yet write what a later task reads.
  size_t forgotten_uses = 0;

 private:
  void RequireInside(int code, const Call& call, const Access& access, const Allocation& allocation);
  void CheckAndRemember(const SharedCall& call, const Caller& caller);
  Allocation* PlaceOf(const Access& access);
  bool ReportConflicts(const Call& call, const Access& access, const char* verb, const Allocation& allocation,
                       const Caller& caller);
  void ReportUnwritten(const Call& call, const Access& access, Allocation& allocation);
  void ReportNoPeerAccess(const Call& call, const Access& access, const Allocation& allocation, int device);
  bool IsOrdered(const Use& use, const Caller& caller) const;

  report::Reporter& reporter_;
};

}  // namespace foothill::check
