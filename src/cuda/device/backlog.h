// The host's record of a stream's unfinished tasks. CUDA does not say when one finishes, so the host looks
// whenever it has a reason to.
#pragma once

#include <cuda_runtime_api.h>

#include <list>
#include <memory>
#include <optional>

#include "cuda/device/fault.h"
#include "runtime/backend.h"

namespace foothill::cuda {

struct DestroyEvent {
  void operator()(cudaEvent_t event) const;
};
using Event = std::unique_ptr<CUevent_st, DestroyEvent>;

Event CreateEvent(bool timed);

struct ReturnMailbox {
  void operator()(FaultMailbox* mailbox) const;
};
using Mailbox = std::unique_ptr<FaultMailbox, ReturnMailbox>;

// An empty one.
Mailbox BorrowMailbox();

struct UnfinishedTask {
  Holds holds;
  Event end = CreateEvent(/*timed=*/false);
  bool computes = false;
  Mailbox mailbox = nullptr;                                     // A launch's.
  std::shared_ptr<Marker> awaited = nullptr;                     // A wait's.
  std::shared_ptr<std::optional<Error>> host_failure = nullptr;  // A host function's.
};

// A queue shares it with its markers.
class Backlog {
 public:
  Backlog() = default;
  ~Backlog();
  Backlog(const Backlog&) = delete;
  Backlog& operator=(const Backlog&) = delete;

  // Takes the list's one task, whose end has been recorded.
  void Append(std::list<UnfinishedTask>& task) noexcept;

  Ticket Last();
  bool IsFull();

  // Notes the faults of the tasks up to this one that have finished, and lets go of their memory.
  void Retire(Ticket ticket);
  TaskFaults FaultsUpTo(Ticket ticket);

  // Retires all that it can in every backlog. Says whether the next task of any is a kernel or a copy.
  static bool AdvanceAll();

 private:
  void NoteFaultsOf(const UnfinishedTask& task);

  std::list<UnfinishedTask> tasks_;
  Ticket retired_ = 0;
  FaultLog faults_;
  std::list<Backlog*> node_ = {this};  // It moves to the list of those that may have tasks.
  std::list<Backlog*>::iterator place_ = node_.begin();
};

}  // namespace foothill::cuda
