#include "tools/check/checker.h"

#include <utility>

#include "runtime/once.h"
#include "runtime/stream.h"
#include "tools/check/failures.h"
#include "tools/check/guarded_memory.h"
#include "tools/check/leaks.h"
#include "tools/check/noise.h"
#include "tools/check/rules.h"
#include "tools/inspect/inspector.h"

namespace foothill::check {
namespace {

using report::ApiCall;

constinit thread_local TaskId running_host_function = {};

Caller CallerOn(const Stream* stream) {
  return stream != nullptr ? Caller{stream->number, stream->device, running_host_function}
                           : Caller{.host_function = running_host_function};
}

// Each call is described, which is the slow part, before the lock is taken. The other tools may run beside
// it.
class Checker final : public inspect::Inspector, FaultListener {
 public:
  void Wrap(std::unique_ptr<Backend>& backend) override {
    backend = WithGuardedMemory(std::move(backend));
    ListenForFaults(*this);
    Inspector::Wrap(backend);
  }

  void Wrap(std::unique_ptr<Queue>& queue, const Stream& stream) override {
    UsingDevice("the one that created a stream or a context");
    has_used_device_ = true;
    Inspector::Wrap(queue, stream);
  }

  void Created(const char* kind, const void* key) override {
    const CallStack stack = CallStack::Capture();
    const auto lock = mutex_.Lock();
    handles_.Created(kind, key, stack);
  }

  void Destroyed(const void* key) override {
    const auto lock = mutex_.Lock();
    handles_.Destroyed(key);
  }

  void Using(const char* call, Name name, const void* descriptor) override {
    const auto lock = mutex_.Lock();
    handles_.RequireLive(call, name, descriptor);
  }

  void Retire(const char* call, const void* descriptor, void (*dispose)(const void*)) override {
    const ApiCall destroyer{call};
    const auto lock = mutex_.Lock();
    handles_.Retire(destroyer, descriptor, dispose);
  }

  void UsingDevice(const char* call) override {
    if (is_finalized_) {
      Complain(call,
               {"after aclFinalize", "the device is used after aclFinalize, where a chip would give an error",
                "release everything before aclFinalize, static objects too"});
    } else if (has_inherited_device_) {
      Complain(
          call,
          {"forked child",
           "the device is used in the child of a fork that inherited it, where a chip would give an error",
           "fork before the first use of the device, or start a new program"});
    }
  }

  void Finalized(bool is_finalized) override { is_finalized_ = is_finalized; }

  void PeerAccess(int device, int peer, bool is_enabled) override {
    const auto lock = mutex_.Lock();
    rules_.peers.erase({device, peer});
    if (is_enabled) rules_.peers.emplace(device, peer);
  }

  void Allocated(void* memory, size_t bytes, int device) override {
    SharedCall call = AllocationCall(bytes, device == kHost);
    UsingDevice(call->name);
    const auto lock = mutex_.Lock();
    rules_.allocations.Add(memory, bytes, device, std::move(call));
  }

  void Freeing(void* memory, bool host, const std::shared_ptr<void>& pages) override {
    const SharedCall call = FreeCall(memory, host);
    UsingDevice(call->name);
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
    if (const Allocation* allocation = rules_.allocations.Find(Address(memory, 0), Address(memory, 1));
        allocation != nullptr && allocation->is_registered)
      rules_.host_copies.ReleaseIn({allocation->begin, allocation->end});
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

  void Mapped(void* address, size_t bytes, int device, bool has_old_bytes) override {
    const auto lock = mutex_.Lock();
    Allocation& reservation = ReservationAt(address);
    reservation.device = device;
    const uintptr_t begin = Address(address, 0);
    reservation.mappings->emplace(begin, begin + bytes);
    has_old_bytes ? reservation.written.Add(begin, begin + bytes)
                  : reservation.written.Remove(begin, begin + bytes);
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
    UsingDevice("a wait for a stream, or a record on one");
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
    rules_.host_copies.ReleaseFinished();
  }

  void Tolerated(const char* call, const Warning& mistake) override {
    Complain(call, mistake);
    ExpectFailure(call);
  }

  void Failed(const char* call, int code, const char* message) noexcept override {
    try {
      const ApiCall failed{call};
      const auto lock = mutex_.Lock();
      failures_.Add(failed, code, message);
    } catch (const std::exception&) {
      // There is no memory for a warning.
    }
  }

  void FailureNoticed() noexcept override {
    const auto lock = mutex_.Lock();
    failures_.Noticed();
  }

  // The child of a fork owes none of its parent's cleaning up.
  void Finish() override {
    Inspector::Finish();
    const Lock lock = mutex_.LockAtExit();
    if (!lock) return;
    failures_.ReportAll();
    if (!is_child_) ReportLeaks(handles_, rules_.allocations, reporter_);
    const std::string remark = fmt::format(
        "note: {} old accesses were forgotten before the host had waited for them, so conflicts with those "
        "may have been missed\n",
        rules_.forgotten_uses);
    reporter_.Summarize(rules_.forgotten_uses > 0 ? remark : "", /*even_if_clean=*/!is_child_);
  }

 private:
  class Warnings final : public WarningChannel {
   public:
    Warnings(Checker& checker, SharedCall call) : checker_(checker), call_(std::move(call)) {}

    void Warn(const Warning& warning) override {
      checker_.reporter_.Report(
          {Severity::kWarning, warning.rule, warning.headline, call_.get(), warning.fix});
    }

    void DrewNoise(uint64_t seed, uint64_t first_band, uint64_t bands) override {
      const auto lock = checker_.mutex_.Lock();
      checker_.noise_.Add({seed, first_band, bands, call_}, checker_.reporter_);
    }

   private:
    Checker& checker_;
    SharedCall call_;
  };

  // It lives until it has run, or never will.
  struct HostFunction {
    HostFunction(std::function<void()> body, std::atomic<size_t>& count)
        : function(std::move(body)), unfinished(count) {
      ++unfinished;
    }
    ~HostFunction() { --unfinished; }
    HostFunction(const HostFunction&) = delete;
    HostFunction& operator=(const HostFunction&) = delete;

    std::function<void()> function;
    std::atomic<size_t>& unfinished;
    Progress before = {};
    TaskId task = {};  // None if the stream does not wait for it.
  };

  Allocation& ReservationAt(const void* address) {
    return *rules_.allocations.Find(Address(address, 0), Address(address, 1));
  }

  void Complain(const char* call, const Warning& mistake) {
    const ApiCall mistaken{call};
    reporter_.Report({Severity::kError, mistake.rule, mistake.headline, &mistaken, mistake.fix});
  }

  Next Faulted(uintptr_t address, const CallStack& stack, bool can_step) override {
    // It gives up on the lock if this thread holds it, since the crash is then the checker's own.
    const Lock lock = mutex_.LockAtExit();
    return lock ? rules_.CheckFault(address, stack, CallerOn(nullptr), can_step) : Next::kCrash;
  }

  void Stepped(uintptr_t address) override {
    const auto lock = mutex_.Lock();
    rules_.host_copies.Stepped(address);
  }

  void Run(const HostFunction& host) {
    HostWaited(host.before);
    const struct Running {
      Checker& checker;
      TaskId outer;
      ~Running() {
        const auto lock = checker.mutex_.Lock();
        checker.rules_.host_copies.AfterHostFunction(std::exchange(running_host_function, outer));
      }
    } running{*this, std::exchange(running_host_function, host.task)};
    host.function();
  }

  void Run(const Call& call, const Launch& launch, void (*perform)(const Launch&)) {
    try {
      Inspect(call, launch, perform);
    } catch (const Error& fault) {
      if (fault.code() == kDataFault)
        reporter_.Report({Severity::kError, "data fault", fault.what(), &call,
                          "correct the data, and test the code of each synchronize"});
      throw;
    }
  }

  template <class Request>
  static void Run(const Call& /*call*/, const Request& request, void (*perform)(const Request&)) {
    perform(request);
  }

  template <class Work>
  void AttachMonitor(const Stream* stream, const SharedCall& call, Work& work) {
    UsingDevice(call->name);
    if (stream != nullptr) NoteUseOf(*stream, call->name);
    work.monitor =
        std::make_shared<Monitor<Work>>([this, call](const Work& queued, void (*perform)(const Work&)) {
          Lock lock = mutex_.Lock();
          rules_.host_copies.BeforeTask(*call);
          lock.unlock();
          Run(*call, Touchable(queued), perform);
          if (call->is_launch) return;
          lock.lock();
          rules_.host_copies.AfterTask(*call);
        });
  }

  void Note(const Stream* stream, Launch& launch) {
    const SharedCall call = LaunchCall(*stream, launch);
    launch.frame.warnings = std::make_shared<Warnings>(*this, call);
    AttachMonitor(stream, call, launch);
    const auto lock = mutex_.Lock();
    if (!launch.is_copy) WarnOfDestroyedTensors(*call, *launch.executor);
    rules_.CheckLaunch(call, CallerOn(stream));
  }

  void WarnOfDestroyedTensors(const Call& call, const Executor& executor) {
    for (const Operand& operand : std::span(executor.operands).subspan(1)) {
      if (const ApiCall* destroyer = handles_.DestroyerOf(operand.tensor)) {
        return reporter_.Report(
            {Severity::kWarning, "destroyed before its launch",
             fmt::format("the descriptor of {} has been destroyed, and a chip's executor may still read it",
                         operand.name),
             &call, "destroy descriptors after phase two", destroyer});
      }
    }
  }

  // A transfer or a fill.
  void Note(const Stream* stream, auto& request) {
    const SharedCall call = MemoryCall(stream, request);
    AttachMonitor(stream, call, request);
    const auto lock = mutex_.Lock();
    rules_.CheckCopy(call, CallerOn(stream));
  }

  // A host function may tell the program's other threads that it is running, so it counts as the host's wait.
  void Note(const Stream* stream, HostCall& call) {
    const auto host =
        std::make_shared<HostFunction>(std::move(call.function), rules_.unfinished_host_functions);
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

  // It runs none of its parent's work.
  static void ContinueInChild(void* owner) {
    auto& checker = *static_cast<Checker*>(owner);
    checker.is_child_ = true;
    checker.has_inherited_device_ = checker.has_used_device_.load();
    checker.rules_.order.FinishAll();
    checker.rules_.postponed.Clear();
    checker.rules_.host_copies.Abandon();
    checker.failures_.Clear();
  }

  Rules rules_{reporter_};
  Handles handles_{reporter_};
  Failures failures_{reporter_};
  NoiseHistory noise_;
  std::atomic<bool> is_finalized_ = false;
  std::atomic<bool> has_used_device_ = false;
  bool has_inherited_device_ = false;
  bool is_child_ = false;
  ForkSafeMutex mutex_{ContinueInChild, this};
};

}  // namespace

Observer* StartChecker() { return &Immortal<Checker>(); }

}  // namespace foothill::check
