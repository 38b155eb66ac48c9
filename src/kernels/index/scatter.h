#pragma once

#include <cmath>
#include <limits>
#include <type_traits>

#include "core/convert.h"
#include "core/scalar.h"
#include "core/view.h"

namespace foothill {

enum class Reduce { kReplace = 0, kAdd = 1, kMultiply = 2 };

// Checks every index, copies `self` to `out`, and applies `value` to each element named. After a bad index
// `out` is as it was. The views have one rank, at least 1.
struct ScatterKernel {
  View self;   // May be empty, but then `index` is not, and all of it is out of range.
  View index;  // INT32 or INT64. May be empty. It shares no memory with `out`.
  View out;    // It shares no memory with `self`, or is the very same elements: the addresses tell.
  int axis;
  Reduce reduce;
  Scalar value;  // Of out's type.
  bool in_place =
      false;  // Whether `self` and `out` are known to be the same. It serves only the estimate of time.

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.ReadOrReplace(self, out);
    uses.Read(index);
  }
};

// What an element becomes when it is named once. The half types have CombineTimes alone, since they must
// not round in between. Where two NaNs meet, the choice of bits is not left to the compiler.
template <Reduce kReduce, class T>
FOOTHILL_HOST_DEVICE T Combine(T element, T value) {
  constexpr bool kAdds = kReduce == Reduce::kAdd;
  if constexpr (kReduce == Reduce::kReplace) {
    return value;
  } else if constexpr (std::is_same_v<T, Bool>) {
    return {static_cast<uint8_t>(kAdds ? (element.bits | value.bits) != 0 : element.bits * value.bits != 0)};
  } else if constexpr (kIsComplex<T> && kAdds) {
    return {Combine<kReduce>(element.re, value.re), Combine<kReduce>(element.im, value.im)};
  } else if constexpr (kIsComplex<T>) {
    const auto settle = [](auto part) { return std::isnan(part) ? static_cast<decltype(part)>(NAN) : part; };
    return {settle(element.re * value.re - element.im * value.im),
            settle(element.re * value.im + element.im * value.re)};
  } else if constexpr (std::is_integral_v<T>) {
    const auto a = static_cast<uint64_t>(+element);
    const auto b = static_cast<uint64_t>(+value);
    return static_cast<T>(kAdds ? a + b : a * b);
  } else {
    if (std::isnan(value)) return value + value;
    return kAdds ? element + value : element * value;
  }
}

template <class T>
FOOTHILL_HOST_DEVICE bool SameBits(T a, T b) {
  if constexpr (kIsComplex<T>) {
    return SameBits(a.re, b.re) && SameBits(a.im, b.im);
  } else {
    using Bits = std::conditional_t<sizeof(T) == 4, uint32_t, uint64_t>;
    return BitCast<Bits>(a) == BitCast<Bits>(b);
  }
}

// The very bits that `times` additions in turn would give, in time that grows with the logarithm of `times`.
// Between two powers of two, floats are evenly spaced. One addition there settles which way ties fall, and
// each later one moves the sum by the same number of places, so those can be made all at once.
template <class Real>
FOOTHILL_HOST_DEVICE Real AddTimes(Real sum, Real value, int64_t times) {
  using Bits = std::conditional_t<sizeof(Real) == 4, int32_t, int64_t>;
  constexpr Bits kFraction = (Bits{1} << (std::numeric_limits<Real>::digits - 1)) - 1;
  constexpr int64_t kWorthLeaping = 16;
  if (std::isnan(value)) return value + value;
  while (times >= kWorthLeaping) {
    const auto first = BitCast<Bits>(sum += value);
    const auto second = BitCast<Bits>(sum += value);
    const auto third = BitCast<Bits>(sum += value);
    times -= 3;
    if (third == second) return sum;
    if (((first ^ third) & ~kFraction) != 0) continue;
    const Bits step = third - second;
    // Stop short of the lower power itself: the spacing is finer just below it.
    const Bits room = step > 0 ? (~third & kFraction) / step : ((third & kFraction) - 1) / -step;
    const int64_t leaps = room < 0 ? 0 : room < times ? room : times;
    sum = BitCast<Real>(static_cast<Bits>(third + leaps * step));
    times -= leaps;
  }
  for (; times > 0; --times) sum += value;
  return sum;
}

// What an element becomes when it is named `times` times, at least once.
template <Reduce kReduce, class T>
FOOTHILL_HOST_DEVICE T CombineTimes(T element, T value, int64_t times) {
  if constexpr (kReduce == Reduce::kReplace || std::is_same_v<T, Bool>) {
    return Combine<kReduce>(element, value);
  } else if constexpr (kIsHalf<T>) {
    return Convert<T>(CombineTimes<kReduce>(ToFloat(element), ToFloat(value), times));
  } else if constexpr (std::is_integral_v<T>) {
    // Wrapping arithmetic is associative, so the value can be doubled, or squared, for each bit of `times`.
    for (; times > 0; times /= 2, value = Combine<kReduce>(value, value)) {
      if (times % 2 != 0) element = Combine<kReduce>(element, value);
    }
    return element;
  } else if constexpr (kReduce == Reduce::kAdd && kIsComplex<T>) {
    return {AddTimes(element.re, value.re, times), AddTimes(element.im, value.im, times)};
  } else if constexpr (kReduce == Reduce::kAdd) {
    return AddTimes(element, value, times);
  } else {
    // Most products soon stick at zero or infinity, or among the subnormals, which are slow.
    for (; times > 0; --times) {
      const T before = element;
      element = Combine<kReduce>(element, value);
      if (SameBits(element, before)) break;
    }
    return element;
  }
}

}  // namespace foothill
