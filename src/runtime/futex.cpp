#include "runtime/futex.h"

#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace foothill {
namespace {

// Returns at once unless the word still holds `expected`.
void Sleep(std::atomic<uint32_t>& word, uint32_t expected, const timespec* timeout = nullptr) {
  syscall(SYS_futex, &word, FUTEX_WAIT_PRIVATE, expected, timeout);
}

void Wake(std::atomic<uint32_t>& word, int count) { syscall(SYS_futex, &word, FUTEX_WAKE_PRIVATE, count); }

}  // namespace

// Our locks are held for nanoseconds, so sleeping at once would cost far more than waiting.
void Mutex::LockContended() noexcept {
  for (int attempt = 0; attempt < 256; ++attempt, Pause()) {
    if (state_.load(std::memory_order_relaxed) == kFree && try_lock()) return;
  }
  while (state_.exchange(kAwaited, std::memory_order_acquire) != kFree) Sleep(state_, kAwaited);
}

void Mutex::WakeWaiter() noexcept { Wake(state_, 1); }

bool Condition::Wait(Lock& lock, Deadline deadline) {
  constexpr int64_t kSecond = 1'000'000'000;
  const int64_t nanoseconds = deadline ? std::chrono::nanoseconds(*deadline - Clock::now()).count() : 1;
  if (nanoseconds <= 0) return false;
  const timespec limit{nanoseconds / kSecond, nanoseconds % kSecond};
  const uint32_t seen = notices_;
  ++waiters_;
  lock.unlock();
  Sleep(notices_, seen, deadline ? &limit : nullptr);
  --waiters_;
  lock.lock();
  return true;
}

void Condition::Notify(int count) noexcept {
  if (waiters_ == 0) return;
  ++notices_;
  Wake(notices_, count);
}

}  // namespace foothill
