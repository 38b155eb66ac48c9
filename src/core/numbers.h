// The element types that C++ lacks, and integer helpers. All of it works on a GPU too.
#pragma once

#include <cstdint>
#include <cstring>
#include <type_traits>

#if defined(__CUDACC__)
#define FOOTHILL_HOST_DEVICE __host__ __device__
#else
#define FOOTHILL_HOST_DEVICE
#endif

namespace foothill {

struct Float16 {
  uint16_t bits;
};

struct BFloat16 {
  uint16_t bits;
};

// A tensor's byte may hold any value, which a C++ bool may not. All but zero are true.
struct Bool {
  uint8_t bits;
};

template <class Real>
struct Complex {
  Real re, im;
};

template <class T>
inline constexpr bool kIsHalf = std::is_same_v<T, Float16> || std::is_same_v<T, BFloat16>;

template <class T>
inline constexpr bool kIsComplex = std::is_same_v<T, Complex<float>> || std::is_same_v<T, Complex<double>>;

template <class To, class From>
FOOTHILL_HOST_DEVICE To BitCast(const From& from) {
  static_assert(sizeof(To) == sizeof(From));
  To to;
  memcpy(&to, &from, sizeof(To));
  return to;
}

// For a >= 0 and b > 0.
FOOTHILL_HOST_DEVICE constexpr int64_t CeilDiv(int64_t a, int64_t b) { return a / b + (a % b != 0 ? 1 : 0); }
FOOTHILL_HOST_DEVICE constexpr int64_t RoundUp(int64_t a, int64_t b) { return CeilDiv(a, b) * b; }

}  // namespace foothill
