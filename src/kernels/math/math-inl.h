// Mathematics on a V, which is a plain number or one of the compiler's vectors. Both have C++'s arithmetic,
// comparisons and ?:, lane by lane, and a lane's result never depends on its neighbours.
//
// Each function states its error in units in the last place (ULP). Unless it says otherwise, that holds for
// all inputs, and infinities, NaN and subnormal numbers come out as from the C library.
//
// It is compiled once for each target, so it has no include guard. Include kernels/math/math.h, or for
// vectors cpu/loops/vector_math-inl.h.

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::math {

// What a target with vectors has declared for those already. MulAdd rounds once or twice, as the target does.
// clang-format off
template <Plain T> FOOTHILL_MATH T MulAdd(T a, T b, T sum) { return a * b + sum; }
template <Plain T> FOOTHILL_MATH T Sqrt(T x) { return std::sqrt(x); }
template <Plain T> FOOTHILL_MATH T Ceil(T x) { return std::ceil(x); }
template <std::same_as<bool> Mask> FOOTHILL_MATH bool Any(Mask mask) { return mask; }
template <class Function, Plain... T> FOOTHILL_MATH auto EachLane(T... x) { return Function()(x...); }
template <class Function, Plain... T> FOOTHILL_MATH float InDouble(T... x) { return Function()(double{x}...); }
// clang-format on

template <class V>
using LimitsOf = std::numeric_limits<ElementOf<V>>;

template <class V>
inline constexpr bool kIsSingle = std::is_same_v<ElementOf<V>, float>;

template <class V>
inline constexpr int kFractionBits = LimitsOf<V>::digits - 1;

// In every lane.
template <class V, Plain T>
FOOTHILL_MATH V Splat(T value) {
  return static_cast<ElementOf<V>>(value) - V{};  // Adding zero would lose the sign of -0.
}

// The same bits.
template <class To, class From>
FOOTHILL_MATH To As(From from) {
  return __builtin_bit_cast(To, from);
}

// Integers wrap.
template <class V>
FOOTHILL_MATH V Negated(V x) {
  if constexpr (Floating<V>) {
    return -x;
  } else {
    return As<V>(static_cast<UnsignedOf<V>>(0 - As<UnsignedOf<V>>(x)));
  }
}

// For floating and unsigned types. C++ would multiply two plain UINT16 as int, which can overflow.
template <class V>
FOOTHILL_MATH V Product(V a, V b) {
  if constexpr (std::is_same_v<V, uint16_t>) {
    return uint32_t{a} * b;
  } else {
    return a * b;
  }
}

template <Floating V>
FOOTHILL_MATH UnsignedOf<V> SignBit(V x) {
  return As<UnsignedOf<V>>(x) & As<UnsignedOf<V>>(Splat<V>(-0.0));
}

template <Floating V>
FOOTHILL_MATH V FlipSign(V x, UnsignedOf<V> sign_bit) {
  return As<V>(As<UnsignedOf<V>>(x) ^ sign_bit);
}

template <class V>
FOOTHILL_MATH V Abs(V x) {
  if constexpr (Floating<V>) {
    return FlipSign(x, SignBit(x));
  } else if constexpr (std::is_signed_v<ElementOf<V>>) {
    return x < 0 ? Negated(x) : x;
  } else {
    return x;
  }
}

template <Floating V>
FOOTHILL_MATH V CopySign(V x, V sign) {
  return FlipSign(Abs(x), SignBit(sign));
}

template <Floating V>
FOOTHILL_MATH V Trunc(V x) {
  return CopySign(Ceil(-Abs(x)), x);
}

// Ties go to the even number.
template <Floating V>
FOOTHILL_MATH V Round(V x) {
  const V whole = Splat<V>(uint64_t{1} << kFractionBits<V>);  // From here on, every number is.
  return Abs(x) < whole ? CopySign(Abs(x) + whole - whole, x) : x;
}

template <Floating V>
FOOTHILL_MATH auto IsNan(V x) {
  return x != x;  // NOLINT(misc-redundant-expression)
}

template <Floating V>
FOOTHILL_MATH auto IsFinite(V x) {
  return Abs(x) <= LimitsOf<V>::max();
}

// The larger, or NaN if either is.
template <class V>
FOOTHILL_MATH V Max(V a, V b) {
  const V larger = a < b ? b : a;
  if constexpr (Floating<V>) return IsNan(b) ? b : larger;
  return larger;
}

// The smaller, or NaN if either is.
template <class V>
FOOTHILL_MATH V Min(V a, V b) {
  const V smaller = b < a ? b : a;
  if constexpr (Floating<V>) return IsNan(b) ? b : smaller;
  return smaller;
}

// In these three, NaN stays NaN. A target may have declared quicker forms of the first two.
template <class V>
FOOTHILL_MATH V AtLeast(V x, V low) {
  return x < low ? low : x;
}

template <class V>
FOOTHILL_MATH V AtMost(V x, V high) {
  return x > high ? high : x;
}

template <Floating V>
FOOTHILL_MATH V Clamp(V x, ElementOf<V> low, ElementOf<V> high) {
  return AtMost(AtLeast(x, Splat<V>(low)), Splat<V>(high));
}

// c0 + c1 x + c2 x^2 + ... Horner's rule over pairs of terms halves the chain of dependent operations.
template <Floating V, class... Higher>
FOOTHILL_MATH V Polynomial(V x, double c0, double c1, Higher... higher) {
  const V pair = MulAdd(Splat<V>(c1), x, Splat<V>(c0));
  if constexpr (sizeof...(higher) == 0) {
    return pair;
  } else if constexpr (sizeof...(higher) == 1) {
    return MulAdd(Splat<V>(higher...), x * x, pair);
  } else {
    return MulAdd(Polynomial(x, higher...), x * x, pair);
  }
}

namespace detail {

inline constexpr double kLn2High = 0x1.62e4p-1;  // Short, so that its product with an exponent is exact.
inline constexpr double kLn2Low = 0x1.7f7d1cf79abcap-20;

// Adding this rounds a small number to a whole one, n, and leaves 2^n's exponent field in the low bits.
template <class V>
inline constexpr auto kRounder = static_cast<ElementOf<V>>((int64_t{3} << (kFractionBits<V> - 1)) +
                                                           LimitsOf<V>::max_exponent - 1);

template <class V>
FOOTHILL_MATH V PowerOfTwo(V n_plus_rounder) {
  return As<V>(As<UnsignedOf<V>>(n_plus_rounder) << kFractionBits<V>);
}

// x = n ln(2) + rest, with |rest| at most ln(2) / 2.
template <class V>
struct Reduced {
  FOOTHILL_MATH explicit Reduced(V x)
      : n_plus_rounder(MulAdd(x, Splat<V>(std::numbers::log2e), Splat<V>(kRounder<V>))),
        n(n_plus_rounder - kRounder<V>),
        rest(MulAdd(n, Splat<V>(-kLn2Low), MulAdd(n, Splat<V>(-kLn2High), x))) {}

  FOOTHILL_MATH V Expm1OfRest() const {
    if constexpr (kIsSingle<V>) {
      return MulAdd(rest * rest, Polynomial(rest, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040),
                    rest);
    } else {
      const V series = Polynomial(rest, 1. / 2, 1. / 6, 1. / 24, 1. / 120, 1. / 720, 1. / 5040, 1. / 40320,
                                  1. / 362880, 1. / 3628800, 1. / 39916800, 1. / 479001600, 1. / 6227020800);
      return MulAdd(rest * rest, series, rest);
    }
  }

  V n_plus_rounder, n, rest;
};

// x = 2^n (1 + f), with 1 + f from sqrt(1/2) to sqrt(2), for a positive and normal x.
template <class V>
struct Normalised {
  FOOTHILL_MATH explicit Normalised(V x) {
    using Bits = UnsignedOf<V>;
    const V unit = Splat<V>(uint64_t{1} << kFractionBits<V>);
    const Bits root_half = As<Bits>(Splat<V>(std::numbers::sqrt2 / 2));
    const Bits fraction_mask = As<Bits>(Splat<V>(LimitsOf<V>::min())) - 1;
    const Bits bits = As<Bits>(x) + (As<Bits>(Splat<V>(1)) - root_half);
    n = As<V>(bits >> kFractionBits<V> | As<Bits>(unit)) - (unit + (LimitsOf<V>::max_exponent - 1));
    f = As<V>((bits & fraction_mask) + root_half) - 1;
  }

  V n, f;
};

}  // namespace detail

// For a whole n, in halves, since 2^n may itself be subnormal or overflow. A target may have a quicker form.
template <class V>
FOOTHILL_MATH V TimesPowerOfTwo(V x, V n) {
  using namespace detail;
  const V first_half = MulAdd(n, Splat<V>(0.5), Splat<V>(kRounder<V>));
  return x * PowerOfTwo(first_half) * PowerOfTwo(n - (first_half - kRounder<V>)+kRounder<V>);
}

// 1.5 ULP.
template <Floating V>
FOOTHILL_MATH V Exp(V x) {
  const detail::Reduced<V> reduced(kIsSingle<V> ? Clamp(x, -105, 89) : Clamp(x, -746, 710));
  return TimesPowerOfTwo(1 + reduced.Expm1OfRest(), reduced.n);
}

// For softmax, and about twice as quick as Exp. 5 ULP, or 0 where the result is subnormal.
template <Floating V>
FOOTHILL_MATH V ExpOfNonPositive(V x) {
  const detail::Reduced<V> reduced(x);
  V power = detail::PowerOfTwo(reduced.n_plus_rounder);
  if constexpr (kIsSingle<V>) {  // A minimax fit.
    power *= Polynomial(reduced.rest, 1, 0.9999997, 0.49999148, 0.16667637, 0.041898098, 0.008290283);
  } else {
    power *= 1 + reduced.Expm1OfRest();
  }
  return x < (LimitsOf<V>::min_exponent - 1) * std::numbers::ln2_v<ElementOf<V>> ? V{} : power;
}

// exp(x) - 1. 2.5 ULP.
template <Floating V>
FOOTHILL_MATH V Expm1(V x) {
  const detail::Reduced<V> reduced(Clamp(x, -40, kIsSingle<V> ? 89 : 710));
  const V half_power = detail::PowerOfTwo(reduced.n_plus_rounder - 1);  // The whole may overflow.
  const V result = 2 * MulAdd(half_power, reduced.Expm1OfRest(), half_power - Splat<V>(0.5));
  return Abs(x) < LimitsOf<V>::epsilon() / 4 ? x : result;
}

// 1.5 ULP.
template <Floating V>
FOOTHILL_MATH V Log(V x) {
  using Limits = LimitsOf<V>;
  const auto subnormal = x < Limits::min();
  const detail::Normalised<V> parts(subnormal ? x * Splat<V>(uint64_t{1} << kFractionBits<V>) : x);
  const V n = subnormal ? parts.n - kFractionBits<V> : parts.n;
  const V f = parts.f;

  // ln(1 + f) = 2 atanh(s) = f - s (f - series).
  const V s = f / (2 + f);
  V series = s * s;
  if constexpr (kIsSingle<V>) {
    series *= Polynomial(series, 2. / 3, 2. / 5, 2. / 7, 2. / 9);
  } else {
    series *= Polynomial(series, 2. / 3, 2. / 5, 2. / 7, 2. / 9, 2. / 11, 2. / 13, 2. / 15, 2. / 17, 2. / 19,
                         2. / 21);
  }
  const V low = f + MulAdd(n, Splat<V>(detail::kLn2Low), s * (series - f));
  const V result = x <= Limits::max() ? MulAdd(n, Splat<V>(detail::kLn2High), low) : x;
  return x <= 0 ? (x == 0 ? Splat<V>(-Limits::infinity()) : Splat<V>(Limits::quiet_NaN())) : result;
}

// ln(1 + x). 2.5 ULP.
template <Floating V>
FOOTHILL_MATH V Log1p(V x) {
  const V sum = 1 + x;
  const V correction = (x - (sum - 1)) / sum;  // For what the sum lost.
  return sum == 1 ? x : Log(sum) + (IsFinite(correction) ? correction : V{});
}

// 3 ULP.
template <Floating V>
FOOTHILL_MATH V Tanh(V x) {
  const V t = Expm1(-2 * Abs(x));
  return CopySign(t / (t + 2), x);
}

// 1 / (1 + exp(-x)). 3 ULP.
template <Floating V>
FOOTHILL_MATH V Sigmoid(V x) {
  const V small = Exp(-Abs(x));
  return (x < 0 ? small : Splat<V>(1)) / (1 + small);
}

// ln(1 + exp(x)). 4 ULP.
template <Floating V>
FOOTHILL_MATH V Softplus(V x) {
  return Max(x, V{}) + Log1p(Exp(-Abs(x)));
}

namespace detail {

template <bool kCosine>
struct LibrarySine {
  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return kCosine ? std::cos(x) : std::sin(x);
  }
};

// In double, of floats up to kLargest in size.
template <bool kCosine>
struct NearSine {
  static constexpr float kLargest = 0x1p22F;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    constexpr double kWhole = 0x1.8p52;  // Adding it rounds to a whole number, whose parity is the last bit.
    constexpr double kPhase = kCosine ? 0.5 : 0;
    const V rounded = MulAdd(x, Splat<V>(std::numbers::inv_pi), Splat<V>(kPhase)) + kWhole;
    const V n = rounded - kWhole - kPhase;
    const V r =
        MulAdd(n, Splat<V>(-0x1.10b4611a62633p-29), MulAdd(n, Splat<V>(-0x1.921fb54p+1), x));  // x - n pi
    const V series =
        Polynomial(r * r, 1, -1. / 6, 1. / 120, -1. / 5040, 1. / 362880, -1. / 39916800, 1. / 6227020800);
    return FlipSign(r * series, As<UnsignedOf<V>>(rounded) << 63);
  }
};

template <bool kCosine, class V>
FOOTHILL_MATH V SineOfSmall(V x) {
  if constexpr (kIsSingle<V>) {
    return InDouble<NearSine<kCosine>>(x);
  } else {
    return EachLane<LibrarySine<kCosine>>(x);
  }
}

template <bool kCosine, class V>
FOOTHILL_MATH V Sine(V x) {
  const V near = SineOfSmall<kCosine>(x);
  const auto is_far = Abs(x) > NearSine<kCosine>::kLargest;
  if (!kIsSingle<V> || !Any(is_far)) return near;
  return is_far ? EachLane<LibrarySine<kCosine>>(x) : near;
}

struct LibraryPow {
  FOOTHILL_MATH double operator()(double x, double y) const {
    return y == 0 || x == 1 ? 1 : std::pow(x, y);  // The library makes an exception of signalling NaNs.
  }
};

// In double, of floats: so no number is subnormal, and the minimax fits can be short.
struct PowOfPositive {
  template <class V>
  FOOTHILL_MATH V operator()(V x, V y) const {
    const Normalised<V> parts(x);
    const V s = parts.f / (2 + parts.f);
    const V series =
        Polynomial(s * s, 2.88539008179, 0.961796673348, 0.577083583461, 0.411672819387, 0.340728106579);
    const V log2 = x == 0                    ? Splat<V>(-LimitsOf<V>::infinity())
                   : x <= LimitsOf<V>::max() ? MulAdd(s, series, parts.n)
                                             : x;
    const V power = Clamp(y * log2, -160, 160);
    const V rounded = power + kRounder<V>;
    return PowerOfTwo(rounded) * Polynomial(power - (rounded - kRounder<V>), 1, 0.693147205737,
                                            0.240226468905, 0.0555032877708, 0.00961848897348,
                                            0.00133999311823, 0.000153458076005);
  }
};

struct LibraryNormalCdf {
  FOOTHILL_MATH double operator()(double x) const { return std::erfc(x * (-std::numbers::sqrt2 / 2)) / 2; }
};

}  // namespace detail

// Those that follow call the C library for each DOUBLE.

// 1 ULP.
template <Floating V>
FOOTHILL_MATH V Sin(V x) {
  return detail::Sine<false>(x);
}

// 1 ULP.
template <Floating V>
FOOTHILL_MATH V Cos(V x) {
  return detail::Sine<true>(x);
}

// The same two for an angle of at most 2^22, with no branch.
template <Floating V>
FOOTHILL_MATH V SinOfSmall(V x) {
  return detail::SineOfSmall<false>(x);
}
template <Floating V>
FOOTHILL_MATH V CosOfSmall(V x) {
  return detail::SineOfSmall<true>(x);
}

// 1 ULP.
template <Floating V>
FOOTHILL_MATH V Pow(V x, V y) {
  if constexpr (kIsSingle<V>) {
    const V size = (y == 0 || x == 1 || (x == -1 && !IsNan(y))) ? Splat<V>(1)
                                                                : InDouble<detail::PowOfPositive>(Abs(x), y);
    const V of_whole = Ceil(y / 2) != y / 2 ? CopySign(size, x) : size;
    const V of_fraction = (x < 0 && IsFinite(x)) ? Splat<V>(LimitsOf<V>::quiet_NaN()) : size;
    return Ceil(y) == y ? of_whole : of_fraction;
  } else {
    return EachLane<detail::LibraryPow>(x, y);
  }
}

// The probability that a standard normal variable is below x. 8 + 2 x^2 ULP, or within the least normal
// number.
template <Floating V>
FOOTHILL_MATH V NormalCdf(V x) {
  if constexpr (kIsSingle<V>) {
    const V t = 4 / (4 + Abs(x));
    // A minimax fit for |x| up to 15, beyond which the exponential is 0.
    const V ratio = t * Polynomial(t - 0.5F, 0.188821295, 0.303948341, 0.387133474, 0.373041049, 0.241775574,
                                   0.0602785378, -0.0587272694, -0.0489408148, 0.0246493137);
    const V tail = ratio * Exp(-0.5F * x * x);
    return x < 0 ? tail : 1 - tail;
  } else {
    return EachLane<detail::LibraryNormalCdf>(x);
  }
}

}  // namespace foothill::FOOTHILL_TARGET::math
