// What the process makes at its first use. A plain static will not do: the child of a fork would wait for
// ever for a thread that was making it.
#pragma once

#include <atomic>
#include <cstddef>
#include <new>
#include <type_traits>

#include "runtime/fork_safe_mutex.h"

namespace foothill {

template <class Make>
class OnceOf {
 public:
  using T = std::invoke_result_t<Make>;

  static T& Get() {
    if (!made.load(std::memory_order_acquire)) MakeWhileForkWaits();
    return *std::launder(reinterpret_cast<T*>(storage));
  }

 private:
  [[gnu::cold, gnu::noinline]] static void MakeWhileForkWaits() {
    ForkSafeMutex holds_off_fork;
    const Lock lock = holds_off_fork.Lock();
    [[maybe_unused]] static T* const instance = new (storage) T(Make()());
    made.store(true, std::memory_order_release);
  }

  // NOLINTNEXTLINE(bugprone-sizeof-expression): T may be a pointer.
  alignas(T) static inline constinit std::byte storage[sizeof(T)] = {};
  static inline constinit std::atomic<bool> made = false;
};

// The result of the first call of a lambda that captures nothing. If that throws, the next call tries again.
// It is never destroyed: threads of ours may still be running at exit, and programs call the API from their
// own static destructors.
template <class Make>
auto& Once(Make /*make*/) {
  return OnceOf<Make>::Get();
}

// The process's one T.
template <class T>
T& Immortal() {
  return Once([] { return T(); });
}

}  // namespace foothill
