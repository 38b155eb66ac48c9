// A lock and a condition that are one word each. Unlike the standard ones they inline, which matters to a
// small call, and a forked child can use a condition that had waiters in the parent.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <mutex>
#include <optional>

namespace foothill {

// Tells the processor that this thread is only waiting.
inline void Pause() {
#if defined(__x86_64__)
  __builtin_ia32_pause();
#elif defined(__aarch64__)
  asm volatile("yield");
#endif
}

class Mutex {
 public:
  bool try_lock() {
    uint32_t expected = kFree;
    return state_.compare_exchange_strong(expected, kHeld, std::memory_order_acquire);
  }

  void lock() {
    if (!try_lock()) LockContended();
  }

  void unlock() {
    if (state_.exchange(kFree, std::memory_order_release) == kAwaited) WakeWaiter();
  }

 private:
  enum : uint32_t { kFree, kHeld, kAwaited };

  void LockContended() noexcept;
  void WakeWaiter() noexcept;

  std::atomic<uint32_t> state_ = kFree;
};

using Lock = std::unique_lock<Mutex>;

using Clock = std::chrono::steady_clock;

// When to give up waiting. Nothing means never.
using Deadline = std::optional<Clock::time_point>;

class Condition {
 public:
  // May return early, so call it in a loop. False if the deadline had passed.
  bool Wait(Lock& lock, Deadline deadline = std::nullopt);

  // Call these after changing what the waiters wait for under their lock. It need not be held any longer.
  void Notify(int count) noexcept;
  void NotifyAll() noexcept { Notify(INT32_MAX); }

 private:
  std::atomic<uint32_t> notices_ = 0;
  std::atomic<int> waiters_ = 0;  // Only spares a system call, so too high a count does no harm.
};

}  // namespace foothill
