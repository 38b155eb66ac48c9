// What the one-sided Jacobi SVD needs that is the same for every instruction set. The arithmetic itself is
// in jacobi_lanes-inl.h and jacobi_sweeps-inl.h.
#pragma once

#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <type_traits>

#include "core/numbers.h"

#define FOOTHILL_LANE_OP [[gnu::always_inline]] FOOTHILL_HOST_DEVICE inline

namespace foothill {

template <class Number>
struct NumberTraits {
  using Lane = Number;
  static constexpr int kParts = 1;
};

template <class Part>
struct NumberTraits<Complex<Part>> {
  using Lane = Part;
  static constexpr int kParts = 2;
};

template <class Number>
using LaneOf = typename NumberTraits<Number>::Lane;

// 1 for a real number, 2 for a complex one.
template <class Number>
inline constexpr int kPartsOf = NumberTraits<Number>::kParts;

// The number made of `Lane` that is complex if T is.
template <class T, class Lane>
using NumberLike = std::conditional_t<kPartsOf<T> == 2, Complex<Lane>, Lane>;

template <class Real>
inline constexpr Real kEpsilon = std::numeric_limits<Real>::epsilon();

template <class Real>
inline constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();

// The bits of a Real that hold its exponent. On their own they are infinity.
template <class Real>
inline constexpr auto kExponentBits = std::conditional_t<sizeof(Real) == 4, uint32_t, uint64_t>(
    sizeof(Real) == 4 ? 0x7f80'0000 : 0x7ff0'0000'0000'0000);

// The largest power of two that is at most |x|: zero for a subnormal, and infinity for an infinity or a NaN.
template <std::floating_point Real>
FOOTHILL_LANE_OP Real Binade(Real x) {
  return BitCast<Real>(BitCast<decltype(+kExponentBits<Real>)>(x) & kExponentBits<Real>);
}

// Lanes that are plain numbers: one matrix for each thread of a GPU.
template <class R>
struct OneLane {
  using Real = R;
  using Lane = R;
  FOOTHILL_LANE_OP static Lane Splat(Real x) { return x; }
  FOOTHILL_LANE_OP static Lane BinadeOf(Lane x) { return Binade(x); }
  FOOTHILL_LANE_OP static bool Any(bool mask) { return mask; }
};

inline constexpr int kJacobiMostColumns = 32;

// Random matrices take up to ten.
inline constexpr int kJacobiMostSweeps = 40;

// The size that the largest element is scaled to. The test for orthogonality multiplies two squared lengths
// by a squared epsilon, and this centres those products in a float's range.
template <class Real>
inline constexpr Real kJacobiHeadroom = 4096;

// A shorter column is rounding noise, and its direction is replaced.
template <class Real>
inline constexpr Real kJacobiShortest = kEpsilon<Real> / 8 * kJacobiHeadroom<Real>;

// A column with no greater squared length is not rotated. It is half as long as any that is kept.
template <class Real>
inline constexpr Real kJacobiNoise = kJacobiShortest<Real> / 4 * kJacobiShortest<Real>;

}  // namespace foothill
