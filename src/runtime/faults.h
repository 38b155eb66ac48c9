// Failures of queued work. Each waits until one call that covers its task has reported it.
#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <vector>

#include "core/error.h"

namespace foothill {

// A queue numbers its tasks from 1. A ticket is done when that many have finished.
using Ticket = uint64_t;

// It is shared by the queue that met it and by all that have waited for that one.
struct TaskFault {
  explicit TaskFault(Error failure, int64_t count = 1) : error(std::move(failure)), unreported(count) {}

  const Error error;
  std::atomic<int64_t> unreported;  // Itself, and later ones that there was no room for.
  std::atomic<bool> traced = false;
};

using TaskFaults = std::vector<std::shared_ptr<TaskFault>>;

// Throws the first that no other call has reported, with a word about the rest.
void Report(const TaskFaults& faults);

// The faults that a wait for one queue can meet. Its owner locks it, and gives tickets in order.
class FaultLog {
 public:
  FaultLog();

  // May be read without the lock.
  bool MayHaveAny() const { return any_.load(std::memory_order_acquire); }

  // When there is no room, the fault is only counted.
  void Add(Ticket ticket, const std::exception& failure, int64_t count = 1) noexcept;

  // The task has waited for work that has these. Those that there is no room for stay with that work alone.
  void Inherit(Ticket ticket, const TaskFaults& faults) noexcept;

  // The same for work that is going away, so none may be left with it.
  void Adopt(const TaskFaults& faults) noexcept;

  // Those of the tasks up to this one, oldest first.
  TaskFaults UpTo(Ticket ticket);

 private:
  struct Entry {
    Ticket ticket;
    std::shared_ptr<TaskFault> fault;
  };

  void ForgetReported();
  bool Share(Ticket ticket, const std::shared_ptr<TaskFault>& fault) noexcept;
  bool CountWithLast(int64_t count);

  std::vector<Entry> entries_;  // There is always room for one.
  const std::shared_ptr<TaskFault>& out_of_memory_;
  std::atomic<bool> any_ = false;
};

}  // namespace foothill
