#include "cpu/device/queue.h"

#include <cmath>
#include <limits>
#include <list>
#include <utility>

#include "cpu/device/host.h"
#include "cpu/device/tasks.h"
#include "runtime/fork_safe_mutex.h"
#include "runtime/immortal.h"

namespace foothill::cpu {
namespace {

using Clock = std::chrono::steady_clock;

// Tasks are numbered from 1. A ticket is done when that many have finished.
using Ticket = uint64_t;
constexpr Ticket kNever = std::numeric_limits<Ticket>::max();

// About what it costs to wake the queue's thread.
constexpr double kTinyNanoseconds = 20'000;

// The state that a queue shares with its thread and its markers, any of which may be the last to go.
class QueueState : public std::enable_shared_from_this<QueueState> {
 public:
  // Runs the task here if the queue is idle and the task takes no longer than `patience`.
  Ticket Submit(Task&& task, double patience) {
    const double nanoseconds = Nanoseconds(task);
    Lock lock = mutex_.Lock();
    if (Idle() && nanoseconds <= patience) {
      const Ticket ticket = ++submitted_;
      Run(task, lock);
      WakeThread();
      return ticket;
    }
    if (!has_thread_) StartThread("foothill-stream", [state = shared_from_this()] { state->Serve(); });
    has_thread_ = true;
    pending_.push_back({std::move(task), std::isinf(nanoseconds)});
    const Ticket ticket = ++submitted_;
    lock.unlock();
    work_arrived_.Notify(1);
    return ticket;
  }

  // `time`, if given, is set when the ticket is done.
  Ticket Mark(std::shared_ptr<Clock::time_point> time) {
    const Lock lock = mutex_.Lock();
    if (time && Idle()) *time = Clock::now();
    if (time && !Idle()) stamps_.push_back({submitted_, std::move(time)});
    return submitted_;
  }

  bool WaitUntil(Ticket ticket, std::optional<std::chrono::milliseconds> timeout) {
    if (Done(ticket)) return true;
    RequireNotInside();
    const auto deadline = Clock::now() + timeout.value_or(std::chrono::milliseconds(0));
    Lock lock = mutex_.Lock();
    while (!Done(ticket)) {
      if (!timeout && !running_ && !pending_.front().blocks) {
        RunNext(lock);
        continue;
      }
      WakeThread();
      earliest_awaited_ = std::min(earliest_awaited_, ticket);
      const auto left = deadline - Clock::now();
      if (timeout && left <= Clock::duration::zero()) break;
      progressed_.Wait(lock, timeout ? std::optional(left) : std::nullopt);
    }
    WakeThread();
    return Done(ticket);
  }

  void RequireNotInside() const {
    if (served_here == this)
      Fail(ACL_ERROR_RT_PARAM_INVALID, "a host function cannot wait for the stream that it runs on");
  }

  std::optional<Error> TakeFault() {
    if (!has_fault_) return std::nullopt;
    const Lock lock = mutex_.Lock();
    has_fault_ = false;
    return std::exchange(fault_, std::nullopt);
  }

  void Close() {
    const Lock lock = mutex_.Lock();
    closed_ = true;
    work_arrived_.Notify(1);
  }

  Ticket Last() const { return submitted_; }
  bool Done(Ticket ticket) const { return finished_ >= ticket; }
  bool Idle() const { return Done(Last()); }

 private:
  struct Pending {
    Task task;
    bool blocks;  // Only the queue's own thread runs such a task.
  };

  struct Stamp {
    Ticket ticket;
    std::shared_ptr<Clock::time_point> time;
  };

  void Serve() {
    served_here = this;
    Lock lock = mutex_.Lock();
    while (!closed_ || !pending_.empty()) {
      if (running_ || pending_.empty()) {
        work_arrived_.Wait(lock);
      } else {
        RunNext(lock);
      }
    }
  }

  void WakeThread() {
    if (!running_ && (!pending_.empty() || closed_)) work_arrived_.Notify(1);
  }

  void RunNext(Lock& lock) {
    Task task = std::move(pending_.front().task);
    pending_.pop_front();
    Run(task, lock);
  }

  // Drops the lock while the task runs.
  void Run(Task& task, Lock& lock) {
    running_ = true;
    lock.unlock();
    try {
      std::visit([](const auto& any) { Perform(any); }, task);
      lock.lock();
    } catch (const Error& fault) {
      lock.lock();
      Keep(fault);
    } catch (const std::exception&) {
      lock.lock();
      Keep(stock_.out_of_memory);
    }
    running_ = false;
    FinishUpTo(finished_ + 1);
  }

  void Keep(const Error& fault) {
    if (!fault_) fault_ = fault;
    has_fault_ = true;
  }

  void FinishUpTo(Ticket ticket) {
    for (; !stamps_.empty() && stamps_.front().ticket <= ticket; stamps_.pop_front())
      *stamps_.front().time = Clock::now();
    finished_ = ticket;
    if (ticket < earliest_awaited_) return;
    earliest_awaited_ = kNever;
    progressed_.NotifyAll();
  }

  // The parent's unfinished work is not run again. Its tasks are kept: destroying them could need a lock.
  static void AfterFork(void* owner) {
    auto& state = *static_cast<QueueState*>(owner);
    state.has_thread_ = false;
    if (state.Idle()) return;
    state.running_ = false;
    state.dropped_.splice(state.dropped_.end(), state.pending_);
    state.Keep(state.stock_.forked);
    state.FinishUpTo(state.submitted_);
  }

  // Made beforehand, because they are needed where nothing may be allocated.
  struct StockFaults {
    Error out_of_memory{ACL_ERROR_RT_MEMORY_ALLOCATION, "queued work ran out of host memory"};
    Error forked{ACL_ERROR_RT_INTERNAL_ERROR,
                 "the stream had unfinished work at fork(), which does not run in the child"};
  };

  static inline constinit thread_local const QueueState* served_here = nullptr;

  const StockFaults& stock_ = Immortal<StockFaults>();
  Condition work_arrived_;
  Condition progressed_;
  std::list<Pending> pending_;
  std::list<Pending> dropped_;
  std::list<Stamp> stamps_;
  std::atomic<Ticket> submitted_ = 0;  // The atomics change under the lock, and may be read without it.
  std::atomic<Ticket> finished_ = 0;
  std::atomic<bool> has_fault_ = false;
  Ticket earliest_awaited_ = kNever;
  std::optional<Error> fault_;
  bool running_ = false;
  bool has_thread_ = false;
  bool closed_ = false;
  ForkSafeMutex mutex_{AfterFork, this};
};

class CpuMarker final : public Marker {
 public:
  CpuMarker(std::shared_ptr<QueueState> state, bool timed)
      : state_(std::move(state)),
        time_(timed ? std::make_shared<Clock::time_point>() : nullptr),
        ticket_(state_->Mark(time_)) {}

  bool Reached() override { return state_->Done(ticket_); }
  void Wait() override { state_->WaitUntil(ticket_, std::nullopt); }
  double MillisecondsSince(Marker& start) override {
    return std::chrono::duration<double, std::milli>(*time_ - *static_cast<CpuMarker&>(start).time_).count();
  }

 private:
  std::shared_ptr<QueueState> state_;
  std::shared_ptr<Clock::time_point> time_;
  Ticket ticket_;
};

class CpuQueue final : public Queue {
 public:
  ~CpuQueue() override { state_->Close(); }

  void Submit(Task&& task) override { state_->Submit(std::move(task), kTinyNanoseconds); }
  void SubmitAndWait(Task&& task) override {
    state_->RequireNotInside();
    state_->WaitUntil(state_->Submit(std::move(task), std::numeric_limits<double>::max()), std::nullopt);
  }
  std::shared_ptr<Marker> Mark(bool timed) override { return std::make_shared<CpuMarker>(state_, timed); }
  bool Idle() override { return state_->Idle(); }
  bool Drain(std::optional<std::chrono::milliseconds> timeout) override {
    return state_->WaitUntil(state_->Last(), timeout);
  }
  std::optional<Error> TakeFault() override { return state_->TakeFault(); }

 private:
  std::shared_ptr<QueueState> state_ = std::make_shared<QueueState>();
};

}  // namespace

std::unique_ptr<Queue> CreateQueue() { return std::make_unique<CpuQueue>(); }

}  // namespace foothill::cpu
