#include "cuda/device/backlog.h"

#include <mutex>
#include <vector>

#include "cuda/device/check.h"
#include "runtime/once.h"

namespace foothill::cuda {
namespace {

// One lock serves all backlogs, since retiring a wait retires the work that it waited for.
struct Shared {
  std::recursive_mutex mutex;
  std::list<Backlog*> busy;
  std::vector<FaultMailbox*> spare_mailboxes;  // It has room for all that there are.
  size_t mailboxes = 0;
};

auto LockAll() { return std::unique_lock(Immortal<Shared>().mutex); }

}  // namespace

void DestroyEvent::operator()(cudaEvent_t event) const { Discard(cudaEventDestroy(event)); }

Event CreateEvent(bool timed) {
  cudaEvent_t event = nullptr;
  Check(cudaEventCreateWithFlags(&event, timed ? cudaEventDefault : cudaEventDisableTiming),
        "cudaEventCreateWithFlags");
  return Event(event);
}

void ReturnMailbox::operator()(FaultMailbox* mailbox) const {
  const auto lock = LockAll();
  Immortal<Shared>().spare_mailboxes.push_back(mailbox);
}

// They are never freed, since that would wait for every stream.
Mailbox BorrowMailbox() {
  constexpr size_t kAtOnce = 1024;
  auto& shared = Immortal<Shared>();
  const auto lock = LockAll();
  if (shared.spare_mailboxes.empty()) {
    shared.spare_mailboxes.reserve(shared.mailboxes + kAtOnce);
    void* memory = nullptr;
    Check(cudaHostAlloc(&memory, kAtOnce * sizeof(FaultMailbox), cudaHostAllocMapped | cudaHostAllocPortable),
          "cudaHostAlloc");
    for (size_t i = 0; i < kAtOnce; ++i)
      shared.spare_mailboxes.push_back(static_cast<FaultMailbox*>(memory) + i);
    shared.mailboxes += kAtOnce;
  }
  Mailbox mailbox(new (shared.spare_mailboxes.back()) FaultMailbox());
  shared.spare_mailboxes.pop_back();
  return mailbox;
}

Backlog::~Backlog() {
  const auto lock = LockAll();
  if (node_.empty()) Immortal<Shared>().busy.erase(place_);
}

void Backlog::Append(std::list<UnfinishedTask>& task) noexcept {
  const auto lock = LockAll();
  std::list<Backlog*>& busy = Immortal<Shared>().busy;
  busy.splice(busy.end(), node_);
  tasks_.splice(tasks_.end(), task);
}

Ticket Backlog::Last() {
  const auto lock = LockAll();
  return retired_ + tasks_.size();
}

bool Backlog::IsFull() {
  const auto lock = LockAll();
  Retire(Last());
  return tasks_.size() > kQueueDepth;
}

void Backlog::Retire(Ticket ticket) {
  RequireOutsideHostFunction();
  const auto lock = LockAll();
  for (; retired_ < ticket && Finished(cudaEventQuery(tasks_.front().end.get()), "cudaEventQuery");
       ++retired_) {
    NoteFaultsOf(tasks_.front());
    tasks_.pop_front();
  }
}

void Backlog::NoteFaultsOf(const UnfinishedTask& task) {
  if (task.awaited) faults_.Inherit(retired_ + 1, task.awaited->Faults());
  if (task.host_failure) {
    if (const std::optional<Error>& failure = *task.host_failure) faults_.Add(retired_ + 1, *failure);
  }
  if (const std::optional<Fault> fault = task.mailbox ? task.mailbox->Read() : std::nullopt)
    faults_.Add(retired_ + 1,
                FaultMailbox::Describe(*fault).After(fmt::format("{}: ", fault->operator_name)));
}

TaskFaults Backlog::FaultsUpTo(Ticket ticket) {
  const auto lock = LockAll();
  Retire(ticket);
  return faults_.UpTo(ticket);
}

bool Backlog::AdvanceAll() {
  RequireOutsideHostFunction();
  const auto lock = LockAll();
  std::list<Backlog*>& busy = Immortal<Shared>().busy;
  bool computing = false;
  for (auto next = busy.begin(); next != busy.end();) {
    Backlog& backlog = **next;
    backlog.Retire(backlog.Last());
    ++next;
    if (backlog.tasks_.empty()) {
      backlog.node_.splice(backlog.node_.end(), busy, backlog.place_);
    } else {
      computing |= backlog.tasks_.front().computes;
    }
  }
  return computing;
}

}  // namespace foothill::cuda
