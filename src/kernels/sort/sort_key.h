// Unsigned keys that order the elements of any real type as the sorting operators do.
#pragma once

#include <cstdint>
#include <type_traits>

#include "core/dtype.h"

namespace foothill {

// Calls `visitor` with a zero of the unsigned type that is as wide as `type`, one of kRealTypes.
#if defined(__CUDACC__)
#pragma nv_exec_check_disable
#endif
template <class Visitor>
FOOTHILL_HOST_DEVICE constexpr decltype(auto) VisitBits(DType type, Visitor&& visitor) {
  switch (SizeOf(type)) {
    // clang-format off
    case 1:  return visitor(uint8_t{});
    case 2:  return visitor(uint16_t{});
    case 4:  return visitor(uint32_t{});
    default: return visitor(uint64_t{});
      // clang-format on
  }
}

// Maps an element's bits to its key. The element that sorts first has the lower key, and elements that tie
// have the same one: every NaN (above infinity), both zeros, and every true BOOL.
//
// One branch-free formula serves all the types of a width, so code that sorts is instantiated four times.
template <class Bits>
class SortKey {
  static_assert(std::is_unsigned_v<Bits>);

 public:
  // `type` is one of kRealTypes, as wide as Bits.
  FOOTHILL_HOST_DEVICE constexpr SortKey(DType type, bool descending) : flip_(descending ? kOnes : 0) {
    switch (type) {
      // clang-format off
      case DType::kFloat16:  SetFloating(10); break;
      case DType::kBFloat16: SetFloating(7); break;
      case DType::kFloat:    SetFloating(23); break;
      case DType::kDouble:   SetFloating(52); break;
      case DType::kBool:     ceiling_ = 1; break;
      case DType::kInt8:
      case DType::kInt16:
      case DType::kInt32:
      case DType::kInt64:    flip_ ^= kTopBit; break;
      default:               break;
        // clang-format on
    }
  }

  FOOTHILL_HOST_DEVICE constexpr Bits operator()(Bits bits) const {
    const Bits magnitude = Magnitude(bits);
    const Bits negate = ((bits & sign_) != 0 ? kOnes : 0) & (magnitude != ceiling_ ? kOnes : 0);
    return static_cast<Bits>((magnitude ^ negate) - negate) ^ flip_;
  }

  // For an integer type there is a cheaper way to the same key.
  FOOTHILL_HOST_DEVICE constexpr bool IsInteger() const { return ceiling_ == kOnes; }
  FOOTHILL_HOST_DEVICE constexpr Bits OfInteger(Bits bits) const { return bits ^ flip_; }

  FOOTHILL_HOST_DEVICE constexpr bool IsNegativeNan(Bits bits) const {
    return (bits & sign_) != 0 && Magnitude(bits) == ceiling_;
  }

  // Whether an element with other bits can have the same key.
  FOOTHILL_HOST_DEVICE constexpr bool IsShared(Bits bits) const {
    return !IsInteger() && (Magnitude(bits) == ceiling_ || (Magnitude(bits) == 0 && sign_ != 0));
  }

 private:
  static constexpr Bits kOnes = static_cast<Bits>(~Bits{0});
  static constexpr Bits kTopBit = kOnes / 2 + 1;

  FOOTHILL_HOST_DEVICE constexpr void SetFloating(int fraction_bits) {
    const uint64_t infinity = uint64_t{kTopBit} - (uint64_t{1} << fraction_bits);
    sign_ = kTopBit;
    ceiling_ = static_cast<Bits>(infinity + 1);
    flip_ ^= kTopBit;
  }

  FOOTHILL_HOST_DEVICE constexpr Bits Magnitude(Bits bits) const {
    const Bits magnitude = bits & ~sign_;
    const Bits ceiling = ceiling_;
    return magnitude < ceiling ? magnitude : ceiling;
  }

  Bits sign_ = 0;         // The sign bit, in a type that stores sign and magnitude.
  Bits ceiling_ = kOnes;  // Magnitudes from here up tie, whatever their sign.
  Bits flip_;
};

}  // namespace foothill
