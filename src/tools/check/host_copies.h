// The page-locked ends of Async copies that the host has not waited for, and which it therefore may not use.
//
// Their pages are closed, so that a touch is caught where it happens. That is not always safe, so there is a
// second line: a download's bytes are withheld until the wait, and both kinds are searched for changes.
#pragma once

#include <list>
#include <optional>

#include "runtime/memory.h"
#include "tools/check/allocations.h"
#include "tools/check/faults.h"
#include "tools/report/reporter.h"

namespace foothill::check {

class HostCopies {
 public:
  HostCopies(const HappensBefore& order, Allocations& allocations, report::Reporter& reporter)
      : order_(order), allocations_(allocations), reporter_(reporter) {}

  void Watch(const Use& use, const Allocation& allocation);

  // Any task runs between these.
  void BeforeTask(const Call& call);
  void AfterTask(const Call& call);

  // A host function may use the ends of the copies that follow it.
  void AfterHostFunction(TaskId function);

  void ReleaseFinished();
  void ReleaseIn(AddressRange range);
  // In the child of a fork, whose page-locked memory is still its parent's too.
  void Abandon();

  // `function` is the host function that the thread is running, if any.
  FaultListener::Next Faulted(uintptr_t address, const CallStack& stack, TaskId function, bool can_step);
  void Stepped(uintptr_t address) const;

 private:
  struct Copy {
    bool is_download() const { return use.access->writes; }
    bool Holds(uintptr_t address) const;
    bool Meets(const Access& access) const;
    // Calls visit(row) with a span of each row's bytes.
    void ForEachRow(const auto& visit) const;
    size_t Digest() const;

    Use use;
    AddressRange closed;                   // Whole pages, or nothing.
    std::optional<size_t> digest = {};     // Of its bytes, until a task writes them.
    std::vector<std::byte> withheld = {};  // Of a download that has run. Its place holds poison.
    int steps = 0;
    bool is_reported = false;
  };

  void Protect(AddressRange pages) const;
  void Open(Copy& copy);
  void Deliver(Copy& copy);
  void CompareDigest(Copy& copy);
  void ReportChange(Copy& copy);
  void ForgetDigestsOf(const Access& written);
  void ReleaseIf(const auto& is_done);
  void Report(Copy& copy, const report::ApiCall& call, const char* deed);

  const HappensBefore& order_;
  Allocations& allocations_;
  report::Reporter& reporter_;
  std::list<Copy> copies_;  // Oldest first.
};

}  // namespace foothill::check
