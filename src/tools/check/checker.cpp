#include "tools/check/checker.h"

#include "runtime/fork_safe_mutex.h"
#include "runtime/immortal.h"
#include "runtime/stream.h"
#include "tools/check/rules.h"
#include "tools/trace/trace.h"

namespace foothill::check {
namespace {

constinit thread_local TaskId running_host_function = {};

Caller CallerOn(const Stream* stream) {
  return {stream != nullptr ? stream->number : kHostItself, running_host_function};
}

// Each call is described, which is the slow part, before the lock is taken. A timeline may run beside it.
class Checker final : public trace::TimelineObserver {
 public:
  void Created(const char* kind, const void* key) override {
    const CallStack stack = CallStack::Capture();
    const auto lock = mutex_.Lock();
    try {
      rules_.Created(kind, key, stack);
    } catch (const std::bad_alloc&) {
      // The object exists by now, so its creation must not fail. It is only left out of the leaks.
    }
  }

  void Destroyed(const void* key) override {
    const auto lock = mutex_.Lock();
    rules_.Destroyed(key);
  }

  void Allocated(void* memory, size_t bytes, int device) override {
    SharedCall call = AllocationCall(bytes, device == kHost);
    const auto lock = mutex_.Lock();
    rules_.allocations.Add(memory, bytes, device, std::move(call));
  }

  std::shared_ptr<Marker> Freeing(void* memory, bool host) override {
    const SharedCall call = FreeCall(memory, host);
    const auto lock = mutex_.Lock();
    return rules_.CheckFree(call, memory, host, CallerOn(nullptr));
  }

  void Submitting(const Stream* stream, Task& task) override {
    std::visit([&](auto& any) { this->Note(stream, any); }, task);
  }

  std::shared_ptr<const Progress> ProgressOf(const Stream& stream) override {
    const auto lock = mutex_.Lock();
    return std::make_shared<Progress>(rules_.order.ProgressOf(stream.number));
  }

  void HostWaited(const Progress& progress) override {
    const auto lock = mutex_.Lock();
    rules_.order.HostWaited(progress);
  }

  void Finish() {
    const auto lock = mutex_.Lock();
    rules_.Finish();
  }

 private:
  class Warnings final : public WarningChannel {
   public:
    Warnings(Checker& checker, SharedCall call) : checker_(checker), call_(std::move(call)) {}

    void Warn(const Warning& warning) override {
      const auto lock = checker_.mutex_.Lock();
      checker_.rules_.reporter.Report(
          {Severity::kWarning, warning.rule, warning.headline, call_.get(), nullptr, nullptr, warning.fix});
    }

   private:
    Checker& checker_;
    SharedCall call_;
  };

  struct HostFunction {
    HostCall call;
    Progress before;
    TaskId task;
  };

  static void RunHostFunction(void* argument) {
    const std::unique_ptr<HostFunction> function(static_cast<HostFunction*>(argument));
    Immortal<Checker>().HostWaited(function->before);
    running_host_function = function->task;  // A stream's own thread runs no other code of the program's.
    function->call.function(function->call.argument);
  }

  void Note(const Stream* stream, Launch& launch) {
    const SharedCall call = LaunchCall(*stream, launch);
    launch.frame.warnings = std::make_shared<Warnings>(*this, call);
    const auto lock = mutex_.Lock();
    rules_.CheckLaunch(call, CallerOn(stream));
  }

  // A transfer or a fill.
  void Note(const Stream* stream, const auto& request) {
    const SharedCall call = MemoryCall(stream, request);
    const auto lock = mutex_.Lock();
    rules_.CheckCopy(call, CallerOn(stream));
  }

  // A host function may tell the program's other threads that it is running, so it counts as the host's wait.
  void Note(const Stream* stream, HostCall& call) {
    const auto lock = mutex_.Lock();
    auto* function =
        new HostFunction{call, rules_.order.ProgressOf(stream->number), rules_.order.Queue(stream->number)};
    call = {RunHostFunction, function};
  }

  void Note(const Stream* stream, WaitFor& wait) {
    const auto lock = mutex_.Lock();
    if (wait.marker->progress) rules_.order.StreamWaits(stream->number, *wait.marker->progress);
  }

  Rules rules_;
  ForkSafeMutex mutex_{[](void* rules) { static_cast<Rules*>(rules)->ContinueInChild(); }, &rules_};
};

constinit std::atomic<Checker*> started = nullptr;

// A library's destructors run after the program's static ones, which may be what frees its memory.
[[gnu::destructor]] void FinishAtExit() {
  try {
    if (Checker* checker = started) checker->Finish();
  } catch (const std::exception&) {
    // No memory is left to write the summary with.
  }
}

}  // namespace

Observer* StartChecker() { return started = &Immortal<Checker>(); }

}  // namespace foothill::check
