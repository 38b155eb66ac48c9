#include "runtime/fork_safe_mutex.h"

#include <pthread.h>

#include <thread>

namespace foothill {
namespace {

constinit Mutex list_mutex;
constinit ForkSafeMutex* list_head = nullptr;

}  // namespace

ForkSafeMutex::ForkSafeMutex(AfterFork after_fork, void* owner) : after_fork_(after_fork), owner_(owner) {
  const std::lock_guard lock(list_mutex);
  next_ = list_head;
  if (next_ != nullptr) next_->previous_ = this;
  list_head = this;
}

ForkSafeMutex::~ForkSafeMutex() {
  const std::lock_guard lock(list_mutex);
  (previous_ != nullptr ? previous_->next_ : list_head) = next_;
  if (next_ != nullptr) next_->previous_ = previous_;
}

// As the library loads, since a fork that had begun would miss a later hook.
const bool ForkSafeMutex::kHooked = pthread_atfork(LockAll, UnlockAll, ResumeInChild) == 0;

// Nothing else holds a lock for so long.
Lock ForkSafeMutex::LockAtExit() {
  constexpr int kMilliseconds = 2000;
  foothill::Lock lock(mutex_, std::try_to_lock);
  for (int waited = 0; !lock && waited < kMilliseconds && !lock.try_lock(); ++waited)
    std::this_thread::sleep_for(std::chrono::milliseconds(1));
  return lock;
}

// Backs off whenever one is taken, so the order in which other threads nest them does not matter.
void ForkSafeMutex::LockAll() {
  while (true) {
    list_mutex.lock();
    ForkSafeMutex* taken = list_head;
    while (taken != nullptr && taken->mutex_.try_lock()) taken = taken->next_;
    if (taken == nullptr) return;
    for (ForkSafeMutex* held = list_head; held != taken; held = held->next_) held->mutex_.unlock();
    list_mutex.unlock();
    std::this_thread::yield();
  }
}

void ForkSafeMutex::UnlockAll() {
  for (ForkSafeMutex* held = list_head; held != nullptr; held = held->next_) held->mutex_.unlock();
  list_mutex.unlock();
}

void ForkSafeMutex::ResumeInChild() {
  for (ForkSafeMutex* held = list_head; held != nullptr; held = held->next_) {
    if (held->after_fork_ != nullptr) held->after_fork_(held->owner_);
  }
  UnlockAll();
}

}  // namespace foothill
