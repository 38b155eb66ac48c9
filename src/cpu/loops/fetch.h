#pragma once

#include <array>
#include <cstdint>

namespace foothill::cpu {

// Reads a few targets ahead of the stores that they lead to. A processor that may not guess at aliasing, as
// under the usual guard against speculative store bypass, holds each load until it knows where all earlier
// stores go, so taking them one by one would chain them all together.
inline constexpr int kInFlight = 8;
template <int kCount = kInFlight, class Target>
std::array<Target, kCount> Fetch(const Target* targets) {
  std::array<Target, kCount> held;
  for (int i = 0; i < kCount; ++i) {
    Target target = targets[i];
    asm volatile("" : "+r"(target));  // In a register, here and now.
    held[i] = target;
  }
  return held;
}

// Calls visit(i, targets[i]) for each i below `count`, in order.
template <class Target, class Visit>
[[gnu::always_inline]] inline void ForEachFetched(const Target* targets, int64_t count, Visit visit) {
  int64_t i = 0;
  for (; i + kInFlight <= count; i += kInFlight) {
    const auto held = Fetch(targets + i);
#pragma GCC unroll 8
    for (int k = 0; k < kInFlight; ++k) visit(i + k, held[k]);
  }
  for (; i < count; ++i) visit(i, targets[i]);
}

}  // namespace foothill::cpu
