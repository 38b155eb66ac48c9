// Conversions between element types.
//
// To a floating type: one rounding, to nearest even. Between integers: wrapping. Floating to integer:
// toward zero, saturating, with NaN as 0. To bool: != 0. Complex to real: the real part.
#pragma once

#include <limits>
#include <type_traits>

#include "core/scalar.h"

namespace foothill {

FOOTHILL_HOST_DEVICE inline float ToFloat(BFloat16 value) {
  return BitCast<float>(uint32_t{value.bits} << 16);
}

FOOTHILL_HOST_DEVICE inline float ToFloat(Float16 value) {
  const uint32_t sign = (value.bits & 0x8000U) << 16;
  const uint32_t magnitude = value.bits & 0x7fffU;
  if (magnitude >= 0x7c00) return BitCast<float>(sign | 0x7f800000U | magnitude << 13);
  if (magnitude >= 0x0400) return BitCast<float>(sign | ((magnitude << 13) + ((127 - 15) << 23)));
  return BitCast<float>(sign | BitCast<uint32_t>(static_cast<float>(magnitude) * 0x1p-24F));
}

// bits / 2^shift, to nearest even.
FOOTHILL_HOST_DEVICE inline uint32_t ShiftRightRounding(uint32_t bits, uint32_t shift) {
  return (bits + (1U << (shift - 1)) - 1 + (bits >> shift & 1)) >> shift;
}

FOOTHILL_HOST_DEVICE inline BFloat16 ToBFloat16(float value) {
  const auto bits = BitCast<uint32_t>(value);
  const bool is_nan = (bits & 0x7fffffffU) > 0x7f800000U;
  return {static_cast<uint16_t>(is_nan ? bits >> 16 | 0x40 : ShiftRightRounding(bits, 16))};
}

// In integers alone, so that no floating-point mode can change it.
FOOTHILL_HOST_DEVICE inline Float16 ToFloat16(float value) {
  const auto bits = BitCast<uint32_t>(value);
  const uint32_t magnitude = bits & 0x7fffffffU;
  const uint32_t exponent = magnitude >> 23;
  uint32_t half = 0;
  if (magnitude > 0x7f800000U) {
    half = 0x7e00 | (magnitude >> 13 & 0x3ff);
  } else if (exponent >= 127 + 16) {
    half = 0x7c00;
  } else if (exponent >= 127 - 14) {
    half = ShiftRightRounding(magnitude - ((127 - 15) << 23), 13);
  } else if (exponent >= 127 - 25) {
    half = ShiftRightRounding((magnitude & 0x7fffff) | 0x800000, 126 - exponent);
  }
  return {static_cast<uint16_t>((bits >> 16 & 0x8000) | half)};
}

// The bits of a double that lie more than two places below a FLOAT16's last.
inline constexpr uint64_t kLostToHalf = (uint64_t{1} << (53 - 13)) - 1;

// A float that rounds to a half type just as `value` itself would: cut toward zero, with the last bit kept
// set if anything was lost. Rounding to nearest twice would sometimes land on the wrong side of a tie.
template <class From>
FOOTHILL_HOST_DEVICE float RoundToOdd(From value) {
  if constexpr (kIsComplex<From>) {
    return RoundToOdd(value.re);
  } else if constexpr (std::is_same_v<From, float> || sizeof(From) <= 2) {
    return static_cast<float>(value);
  } else if constexpr (std::is_same_v<From, double>) {
    const auto bits = BitCast<uint64_t>(value);
    return static_cast<float>(BitCast<double>((bits | ((bits & kLostToHalf) + kLostToHalf)) & ~kLostToHalf));
  } else if constexpr (sizeof(From) == 4) {
    return RoundToOdd(static_cast<double>(value));
  } else {
    bool negative = false;
    if constexpr (std::is_signed_v<From>) negative = value < 0;
    uint64_t magnitude = negative ? 0 - static_cast<uint64_t>(value) : static_cast<uint64_t>(value);
    constexpr uint64_t kBelowDouble = 0x7ff;
    if (magnitude >> 53 != 0)
      magnitude = (magnitude | ((magnitude & kBelowDouble) + kBelowDouble)) & ~kBelowDouble;
    const float rounded = RoundToOdd(static_cast<double>(magnitude));
    return negative ? -rounded : rounded;
  }
}

template <class To, class From>
FOOTHILL_HOST_DEVICE To SaturatingCast(From value) {
  constexpr To kLowest = std::numeric_limits<To>::min();
  constexpr To kHighest = std::numeric_limits<To>::max();
  if constexpr (sizeof(To) == 8) {  // Few processors convert vectors of these, so a branch costs nothing.
    if (value < static_cast<From>(kHighest) && value > static_cast<From>(kLowest))
      return static_cast<To>(value);
  }
  const bool above = value >= static_cast<From>(kHighest);
  const bool below = value <= static_cast<From>(kLowest);
  const bool within = (value < static_cast<From>(kHighest)) & (value > static_cast<From>(kLowest));
  // With no branch, so that a loop of these is vectorised.
  return static_cast<To>(static_cast<To>(within ? value : 0) | (above ? kHighest : 0) |
                         (below ? kLowest : 0));
}

template <class To, class From>
FOOTHILL_HOST_DEVICE To Convert(From value) {
  if constexpr (std::is_same_v<To, From>) {
    return value;
  } else if constexpr (std::is_same_v<From, Bool>) {
    return Convert<To>(static_cast<uint8_t>(value.bits != 0));
  } else if constexpr (kIsHalf<From>) {
    return Convert<To>(ToFloat(value));
  } else if constexpr (kIsComplex<From> && kIsComplex<To>) {
    return {static_cast<decltype(To::re)>(value.re), static_cast<decltype(To::re)>(value.im)};
  } else if constexpr (kIsComplex<From> && std::is_same_v<To, Bool>) {
    return {static_cast<uint8_t>(value.re != 0 || value.im != 0)};
  } else if constexpr (kIsComplex<From>) {
    return Convert<To>(value.re);
  } else if constexpr (kIsComplex<To>) {
    return {static_cast<decltype(To::re)>(value), 0};
  } else if constexpr (std::is_same_v<To, Bool>) {
    return {static_cast<uint8_t>(value != 0)};
  } else if constexpr (std::is_same_v<To, Float16>) {
    return ToFloat16(RoundToOdd(value));
  } else if constexpr (std::is_same_v<To, BFloat16>) {
    return ToBFloat16(RoundToOdd(value));
  } else if constexpr (std::is_integral_v<To> && std::is_floating_point_v<From>) {
    return SaturatingCast<To>(value);
  } else {
    return static_cast<To>(value);
  }
}

template <class To>
To ValueAs(const Scalar& scalar) {
  return VisitType(scalar.dtype, [&](auto zero) { return Convert<To>(scalar.Get<decltype(zero)>()); });
}

Scalar ConvertScalar(const Scalar& scalar, DType type);

// The shortest text that gives the value back.
std::string ToString(const Scalar& scalar);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Scalar> : foothill::ToStringFormatter<foothill::Scalar> {};
