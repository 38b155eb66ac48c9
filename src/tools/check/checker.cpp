#include "tools/check/checker.h"

#include <utility>

#include "runtime/once.h"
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
  // The first capture loads the unwinder, which a fork must not interrupt.
  Checker() { CallStack::Capture(); }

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

  void Freeing(void* memory, bool host, const std::shared_ptr<void>& pages) override {
    const SharedCall call = FreeCall(memory, host);
    const auto lock = mutex_.Lock();
    rules_.CheckFree(call, memory, host, pages, CallerOn(nullptr));
  }

  void Registered(void* memory, size_t bytes, bool mapped) override {
    SharedCall call = RegistrationCall(memory, bytes);
    const auto lock = mutex_.Lock();
    rules_.allocations.Register(memory, bytes, mapped, std::move(call));
  }

  void Unregistered(void* memory) override {
    const auto lock = mutex_.Lock();
    rules_.allocations.Unregister(memory);
  }

  void Reserved(void* start, size_t bytes) override {
    SharedCall call = MappingCall("aclrtReserveMemAddress", start, bytes);
    const auto lock = mutex_.Lock();
    rules_.allocations.Reserve(start, bytes, std::move(call));
  }

  void Unreserved(void* start) noexcept override {
    const auto lock = mutex_.Lock();
    rules_.allocations.Unreserve(start);
  }

  void Mapped(void* address, size_t bytes, int device) override {
    const auto lock = mutex_.Lock();
    Allocation& reservation = ReservationAt(address);
    reservation.device = device;
    reservation.mappings->emplace(Address(address, 0), Address(address, 0) + bytes);
  }

  void Unmapping(void* address, size_t bytes) override {
    const SharedCall call = MappingCall("aclrtUnmapMem", address, bytes);
    const auto lock = mutex_.Lock();
    rules_.CheckUnmap(call, address, bytes, CallerOn(nullptr));
  }

  void Unmapped(void* address) noexcept override {
    const auto lock = mutex_.Lock();
    ReservationAt(address).mappings->erase(Address(address, 0));
  }

  void Submitting(const Stream* stream, Task& task) override {
    std::visit([&](auto& any) { this->Note(stream, any); }, task);
  }

  std::shared_ptr<Progress> ProgressOf(const Stream& stream) override {
    const auto lock = mutex_.Lock();
    return rules_.postponed.ProgressOf(stream.number, rules_.order);
  }

  std::shared_ptr<Progress> LaterProgress() override {
    return std::make_shared<Progress>(Progress{.last = {}, .known = false});
  }

  void Settle(const std::shared_ptr<Progress>& later,
              const std::shared_ptr<Progress>& actual) noexcept override {
    const auto lock = mutex_.Lock();
    try {
      rules_.postponed.Settle(later, actual);
    } catch (const std::exception&) {
      // Memory is short. The stream must go on, though some of its work stays unchecked.
    }
  }

  void HostWaited(const Progress& progress) override {
    const auto lock = mutex_.Lock();
    rules_.order.HostWaited(progress);
  }

  void Tolerated(const char* name, const Warning& mistake) override {
    const Call call{name, {}, "", {}};
    const auto lock = mutex_.Lock();
    rules_.reporter.Report(
        {Severity::kError, mistake.rule, mistake.headline, &call, nullptr, nullptr, mistake.fix});
  }

  void Finish() {
    if (const Lock lock = mutex_.LockAtExit()) rules_.Finish();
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
    std::function<void()> function;
    Progress before = {};
    TaskId task = {};  // None if the stream does not wait for it.
  };

  Allocation& ReservationAt(const void* address) {
    return *rules_.allocations.Find(Address(address, 0), Address(address, 1));
  }

  void Run(const HostFunction& host) {
    HostWaited(host.before);
    const struct Running {
      TaskId outer;
      ~Running() { running_host_function = outer; }
    } running{std::exchange(running_host_function, host.task)};
    host.function();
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
    const auto host = std::make_shared<HostFunction>(HostFunction{std::move(call.function)});
    call.function = [this, host] { Run(*host); };
    const auto lock = mutex_.Lock();
    rules_.postponed.InTurn(stream->number, [this, host, number = stream->number, holds = call.holds_queue] {
      host->before = rules_.order.ProgressOf(number);
      if (holds) host->task = rules_.order.Queue(number);
    });
  }

  void Note(const Stream* stream, WaitFor& wait) {
    const std::shared_ptr<const Progress> progress = wait.marker->progress;
    if (!progress) return;
    const auto lock = mutex_.Lock();
    rules_.postponed.InTurn(
        stream->number,
        [this, progress, number = stream->number] { rules_.order.StreamWaits(number, *progress); }, progress);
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
