#include "cpu/device/queue.h"

#include <cmath>
#include <limits>
#include <list>
#include <utility>

#include "cpu/device/runners.h"
#include "cpu/device/tasks.h"
#include "runtime/once.h"
#include "runtime/threads.h"

namespace foothill::cpu {
namespace {

constexpr Ticket kNever = std::numeric_limits<Ticket>::max();

// One thread's time. Handing a task to a runner takes tens of microseconds, and that thread competes with the
// caller and the pool for a core. A shorter task loses more by that than it gains by running behind the
// caller.
constexpr double kBriefNanoseconds = 5e6;

class QueueState;

struct ThreadState {
  StackBounds stack;
  const QueueState* serves = nullptr;  // If it is a runner.
  bool computes = false;  // It is in a kernel or a copy, so any call that it makes is a signal handler's.
};

constinit thread_local ThreadState this_thread;

constinit std::atomic<int> computing = 0;

// The state that a queue shares with its runner and its markers, any of which may be the last to go.
class QueueState : public std::enable_shared_from_this<QueueState> {
 public:
  explicit QueueState(HoldMemory hold) : hold_(hold) {}

  // Runs the task here if it is brief and the queue is idle.
  Ticket Submit(Task&& task) {
    const double nanoseconds = Nanoseconds(task);
    const Ticket ticket = nanoseconds <= kBriefNanoseconds ? RunIfIdle(task) : 0;
    return ticket != 0 ? ticket : Append(std::move(task), /*blocks=*/std::isinf(nanoseconds));
  }

  // For a kernel or a copy.
  void SubmitAndWait(Task&& task) {
    RequireMayWait();
    const Holds holds = Nanoseconds(task) > kBriefNanoseconds ? hold_(task) : Holds();
    if (RunIfIdle(task) == 0) WaitUntil(Append(std::move(task), /*blocks=*/false), std::nullopt);
  }

  // A host function does not wait, since the tasks ahead may be waiting for it.
  void AwaitRoom() {
    const Ticket last = Last();
    if (last > kQueueDepth && this_thread.serves == nullptr && !this_thread.computes)
      WaitUntil(last - kQueueDepth, std::nullopt);
  }

  // The end of the work so far, and where its time will be once that is done.
  std::pair<Ticket, std::shared_ptr<Clock::time_point>> Mark() {
    auto time = std::make_shared<Clock::time_point>();
    const Lock lock = mutex_.Lock();
    if (Idle()) {
      *time = Clock::now();
      return {submitted_, time};
    }
    if (stamps_.empty() || stamps_.back().ticket != submitted_) stamps_.push_back({submitted_, time});
    return {submitted_, stamps_.back().time};
  }

  bool WaitUntil(Ticket ticket, Deadline deadline) { return Done(ticket) || HelpOrSleep(ticket, deadline); }

  TaskFaults FaultsUpTo(Ticket ticket) {
    if (!faults_.MayHaveAny()) return {};
    const Lock lock = mutex_.Lock();
    return faults_.UpTo(ticket);
  }

  Ticket Last() const { return submitted_; }
  bool Done(Ticket ticket) const { return finished_ >= ticket; }
  bool Idle() const { return Done(Last()); }

 private:
  struct Pending {
    Holds holds;
    Task task;
    bool blocks;  // Only the queue's runner runs such a task.
  };

  struct Stamp {
    Ticket ticket;
    std::shared_ptr<Clock::time_point> time;
  };

  void RequireMayWait() const {
    if (this_thread.serves == this)
      Fail(ACL_ERROR_RT_PARAM_INVALID, "a host function cannot wait for the stream that it runs on");
    if (this_thread.computes)
      Fail(ACL_ERROR_RT_PARAM_INVALID,
           "a signal handler cannot wait for a stream whose work it has interrupted");
  }

  // Gives the task's ticket, or 0 if it was left alone. It does not block.
  Ticket RunIfIdle(const Task& task) {
    ThreadState* found = &this_thread;
    asm("" : "+r"(found));  // Or the compiler would call the loader for it again.
    ThreadState& thread = *found;
    if (!thread.stack.IsAmple()) return 0;
    Lock lock = mutex_.Lock();
    if (!Idle()) return 0;
    const Ticket ticket = ++submitted_;
    running_ = true;
    lock.unlock();
    const bool computed = std::exchange(thread.computes, true);
    Attempt(task);
    thread.computes = computed;
    lock.lock();
    FinishUpTo(ticket);
    WakeRunner();
    return ticket;
  }

  Ticket Append(Task&& task, bool blocks) {
    std::list<Pending> node;
    node.push_back({hold_(task), std::move(task), blocks});
    const Lock lock = mutex_.Lock();
    if (!has_runner_) StartRunner([state = shared_from_this()] { state->Serve(); });
    has_runner_ = true;
    pending_.splice(pending_.end(), node);
    return ++submitted_;
  }

  bool HelpOrSleep(Ticket ticket, Deadline deadline) {
    RequireMayWait();
    const bool helps = !deadline && this_thread.stack.IsAmple();
    Lock lock = mutex_.Lock();
    while (!Done(ticket)) {
      if (helps && !running_ && !pending_.front().blocks) {
        RunNext(lock);
        continue;
      }
      WakeRunner();
      earliest_awaited_ = std::min(earliest_awaited_, ticket);
      if (!progressed_.Wait(lock, deadline)) break;
    }
    WakeRunner();
    return Done(ticket);
  }

  void Serve() {
    this_thread.serves = this;
    Lock lock = mutex_.Lock();
    while (!pending_.empty()) {
      if (running_) {
        turn_came_.Wait(lock);
      } else {
        RunNext(lock);
      }
    }
    has_runner_ = false;
    this_thread.serves = nullptr;
  }

  // It sleeps only while a caller runs a task.
  void WakeRunner() {
    if (has_runner_ && !running_) turn_came_.Notify(1);
  }

  // Drops the lock meanwhile. The task lets go of its memory before it counts as finished.
  void RunNext(Lock& lock) {
    std::list<Pending> node;
    node.splice(node.end(), pending_, pending_.begin());
    running_ = true;
    lock.unlock();
    const bool computes = !node.front().blocks;
    computing += computes ? 1 : 0;
    this_thread.computes = computes;
    Attempt(node.front().task);
    this_thread.computes = false;
    node.clear();
    computing -= computes ? 1 : 0;
    lock.lock();
    FinishUpTo(finished_ + 1);
  }

  // Without the lock. A failure, and the faults of work that was waited for, go in the log.
  void Attempt(const Task& task) {
    try {
      std::visit([](const auto& any) { Perform(any); }, task);
      if (const auto* wait = std::get_if<WaitFor>(&task)) Inherit(wait->marker->Faults());
    } catch (const std::exception& failure) {
      const Lock lock = mutex_.Lock();
      faults_.Add(finished_ + 1, failure);
    }
  }

  void Inherit(const TaskFaults& faults) {
    const Lock lock = mutex_.Lock();
    faults_.Inherit(finished_ + 1, faults);
  }

  void FinishUpTo(Ticket ticket) {
    running_ = false;
    for (; !stamps_.empty() && stamps_.front().ticket <= ticket; stamps_.pop_front())
      *stamps_.front().time = Clock::now();
    finished_.store(ticket, std::memory_order_release);
    if (ticket < earliest_awaited_) return;
    earliest_awaited_ = kNever;
    progressed_.NotifyAll();
  }

  // The parent's unfinished work is not run again. Its tasks are kept: destroying them could need a lock.
  static void AfterFork(void* owner) {
    auto& state = *static_cast<QueueState*>(owner);
    computing = 0;
    state.has_runner_ = false;
    if (state.Idle()) return;
    state.dropped_.splice(state.dropped_.end(), state.pending_);
    state.faults_.Add(state.finished_ + 1, state.forked_);
    state.FinishUpTo(state.submitted_);
  }

  const Error& forked_ = Once([] {
    return Error(ACL_ERROR_RT_INTERNAL_ERROR,
                 "the stream had unfinished work at fork(), which does not run in the child");
  });
  HoldMemory hold_;
  Condition turn_came_;
  Condition progressed_;
  std::list<Pending> pending_;  // While it has any, there is a runner.
  std::list<Pending> dropped_;
  std::list<Stamp> stamps_;
  std::atomic<Ticket> submitted_ = 0;  // The atomics change under the lock, and may be read without it.
  std::atomic<Ticket> finished_ = 0;
  Ticket earliest_awaited_ = kNever;
  FaultLog faults_;
  bool running_ = false;
  bool has_runner_ = false;
  ForkSafeMutex mutex_{AfterFork, this};
};

class CpuMarker final : public Marker {
 public:
  explicit CpuMarker(std::shared_ptr<QueueState> state) : state_(std::move(state)) {
    std::tie(ticket_, time_) = state_->Mark();
  }

  bool Reached() override { return state_->Done(ticket_); }
  bool Wait(Deadline deadline) override { return state_->WaitUntil(ticket_, deadline); }
  TaskFaults Faults() override { return state_->FaultsUpTo(ticket_); }
  double MillisecondsSince(Marker& start) override {
    return std::chrono::duration<double, std::milli>(*time_ - *static_cast<CpuMarker&>(start).time_).count();
  }

 private:
  std::shared_ptr<QueueState> state_;
  Ticket ticket_ = 0;
  std::shared_ptr<Clock::time_point> time_;
};

class CpuQueue final : public Queue {
 public:
  explicit CpuQueue(HoldMemory hold) : state_(std::make_shared<QueueState>(hold)) {}

  bool Submit(Task&& task) override {
    const Ticket ticket = state_->Submit(std::move(task));
    return ticket > kQueueDepth && !state_->Done(ticket - kQueueDepth);
  }
  void AwaitRoom() override { state_->AwaitRoom(); }
  void SubmitAndWait(Task&& task) override { state_->SubmitAndWait(std::move(task)); }
  std::shared_ptr<Marker> Mark() override { return std::make_shared<CpuMarker>(state_); }
  bool Idle() override { return state_->Idle(); }
  bool Drain(Deadline deadline) override { return state_->WaitUntil(state_->Last(), deadline); }
  TaskFaults Faults() override { return state_->FaultsUpTo(kNever); }

 private:
  std::shared_ptr<QueueState> state_;
};

}  // namespace

std::unique_ptr<Queue> CreateQueue(HoldMemory hold) { return std::make_unique<CpuQueue>(hold); }

bool AnyQueueIsComputing() { return computing > 0; }

}  // namespace foothill::cpu
