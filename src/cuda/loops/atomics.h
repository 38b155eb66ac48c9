// Atomic operations for kernel bodies. On the host, where items run one at a time, they are plain ones.
#pragma once

#include <cmath>
#include <cstdint>
#include <type_traits>

#include "core/numbers.h"

namespace foothill::cuda {

using AtomicWord = unsigned long long;

// For 32- and 64-bit integers, which wrap; double; and float, whose subnormal inputs and results become zero.
template <class T>
FOOTHILL_HOST_DEVICE void AtomicAdd(T* target, T value) {
  if constexpr (std::is_integral_v<T>) {
    using Word = std::conditional_t<sizeof(T) == 8, AtomicWord, unsigned>;
#if defined(__CUDA_ARCH__)
    atomicAdd(reinterpret_cast<Word*>(target), static_cast<Word>(value));
#else
    *target = static_cast<T>(static_cast<Word>(*target) + static_cast<Word>(value));
#endif
  } else {
#if defined(__CUDA_ARCH__)
    atomicAdd(target, value);
#else
    const auto flush = [](T x) { return sizeof(T) == 4 && std::fpclassify(x) == FP_SUBNORMAL ? x * 0 : x; };
    *target = flush(flush(*target) + flush(value));
#endif
  }
}

FOOTHILL_HOST_DEVICE inline void AtomicMin(uint64_t* target, uint64_t value) {
#if defined(__CUDA_ARCH__)
  atomicMin(reinterpret_cast<AtomicWord*>(target), value);
#else
  if (value < *target) *target = value;
#endif
}

// Stores `value` if the target holds `expected`, and returns what it held.
FOOTHILL_HOST_DEVICE inline uint64_t CompareAndSwap(uint64_t* target, uint64_t expected, uint64_t value) {
#if defined(__CUDA_ARCH__)
  return atomicCAS(reinterpret_cast<AtomicWord*>(target), expected, value);
#else
  const uint64_t old = *target;
  if (old == expected) *target = value;
  return old;
#endif
}

}  // namespace foothill::cuda
