// A direct call is one that the Python package makes. It runs on the CPU with no device, so the settings for
// devices and tools do not apply to it, even while they do to the process's other calls.
#pragma once

#include <atomic>
#include <type_traits>

#include "runtime/once.h"

namespace foothill {

// This thread's.
bool& IsInDirectCall() noexcept;

template <class Make>
class SettingOf {
 public:
  using T = std::invoke_result_t<Make>;

  static T Get() { return is_off.load(std::memory_order_relaxed) ? T{} : Consult(); }

 private:
  [[gnu::cold, gnu::noinline]] static T Consult() {
    if (IsInDirectCall()) return T{};
    const T value = Once(Make());
    if (value == T{}) is_off.store(true, std::memory_order_relaxed);
    return value;
  }

  static inline constinit std::atomic<bool> is_off = false;  // Spares the usual call a thread-local.
};

// Once, for a flag or a pointer that follows from those settings. A direct call gets false or null.
template <class Make>
auto OnceUnlessDirect(Make /*make*/) {
  return SettingOf<Make>::Get();
}

}  // namespace foothill
