// The functors of two inputs. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::binary {

struct Add : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr int kConstants = 1;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b, V alpha) const {
    return a + math::Product(alpha, b);
  }
};

struct Subtract : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr int kConstants = 1;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b, V alpha) const {
    return a - math::Product(alpha, b);
  }
};

struct Multiply : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return math::Product(a, b);
  }
};

struct Divide : Functor {
  static constexpr TypeSet kTypes = kFloatingTypes | kComplexTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return a / b;
  }

  // Smith's method: dividing by the larger part of `b` avoids its square, which could overflow.
  template <class Real>
  FOOTHILL_MATH Complex<Real> operator()(Complex<Real> a, Complex<Real> b) const {
    if (b.re == 0 && b.im == 0) return {a.re / std::abs(b.re), a.im / std::abs(b.im)};
    if (std::abs(b.re) < std::abs(b.im)) {
      a = {a.im, -a.re};
      b = {b.im, -b.re};
    }
    const Real a_factor = Moderating(std::max(std::abs(a.re), std::abs(a.im)));
    const Real b_factor = Moderating(std::abs(b.re));
    const Real ratio = b.im / b.re;
    a = {a.re * a_factor, a.im * a_factor};
    const Real divisor = b.re * b_factor + b.im * b_factor * ratio;
    const Real undo = b_factor / a_factor;
    return {(a.re + a.im * ratio) / divisor * undo, (a.im - a.re * ratio) / divisor * undo};
  }

  // A power of two that keeps a sum of two such parts from overflowing, or from being rounded as a subnormal.
  template <class Real>
  FOOTHILL_MATH static Real Moderating(Real size) {
    using Limits = std::numeric_limits<Real>;
    if (size > Limits::max() / 2) return 0.5;
    return size < Limits::min() / Limits::epsilon() ? 1 / Limits::epsilon() : 1;
  }
};

// An integer divided by zero gives 0.
struct TruncDivide : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr float kCost = 1;

  template <Floating V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return math::Trunc(a / b);
  }

  template <std::integral T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    if constexpr (std::is_signed_v<T>) {
      if (b == -1) return math::Negated(a);  // The processor would trap on the lowest integer.
    }
    return b == 0 ? 0 : a / b;
  }
};

struct LibraryFmod {
  template <Plain T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    return std::fmod(a, b);
  }
};

// In double, of floats. A quotient below kLargest cannot round up to a whole number, and its product with `b`
// is exact.
struct NearFmod {
  static constexpr float kLargest = 0x1p27F;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return math::CopySign(a - math::Trunc(a / b) * b, a);
  }
};

// What a division toward zero leaves, exactly. It has the sign of `a`.
struct Fmod : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr float kCost = 2;

  template <Floating V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    if constexpr (math::kIsSingle<V>) {
      const V reach = math::IsFinite(b) ? math::Abs(b) * NearFmod::kLargest : V{};
      if (!math::Any(math::Abs(a) >= reach)) return math::InDouble<NearFmod>(a, b);
    }
    return math::EachLane<LibraryFmod>(a, b);
  }

  template <std::integral T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    return b == 0 || (std::is_signed_v<T> && b == static_cast<T>(-1)) ? 0 : a % b;
  }
};

// `if_so` where that division rounded up, and otherwise `if_not`.
template <class V>
FOOTHILL_MATH V IfRoundedUp(V remainder, V b, V if_so, V if_not) {
  return remainder == 0 ? if_not : (remainder > 0) == (b > 0) ? if_not : if_so;
}

struct FloorDivide : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr float kCost = 2;

  // The floor of a / b would be wrong where that quotient rounds up to a whole number.
  template <Floating V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    const V remainder = Fmod()(a, b);
    const V truncated = (a - remainder) / b;
    const V quotient = math::Round(IfRoundedUp(remainder, b, truncated - 1, truncated));
    return b == 0 ? a / b : quotient == 0 ? math::CopySign(quotient, a / b) : quotient;
  }

  template <std::integral T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    return TruncDivide()(a, b) - IfRoundedUp<T>(Fmod()(a, b), b, 1, 0);
  }
};

// It has the sign of `b`.
struct Remainder : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr float kCost = 2;

  template <Floating V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    const V remainder = Fmod()(a, b);
    return IfRoundedUp(remainder, b, remainder + b, remainder);
  }

  template <std::integral T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    const T remainder = Fmod()(a, b);
    return remainder + IfRoundedUp<T>(remainder, b, b, 0);
  }
};

struct Power : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr float kCost = 2;

  template <Floating V>
  FOOTHILL_MATH V operator()(V base, V exponent) const {
    return math::Pow(base, exponent);
  }

  // A negative exponent gives 0, unless the base is 1 or -1.
  template <std::integral T>
  FOOTHILL_MATH T operator()(T base, T exponent) const {
    if constexpr (std::is_signed_v<T>) {
      if (exponent < 0) return base != 1 && base != -1 ? 0 : exponent % 2 != 0 ? base : 1;
    }
    uint64_t power = 1;
    for (auto square = static_cast<uint64_t>(+base); exponent != 0; exponent /= 2, square *= square) {
      if (exponent % 2 != 0) power *= square;
    }
    return static_cast<T>(power);
  }
};

// The quick route to a power of 3.
struct Cube : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * x * x;
  }
};

struct Maximum : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return math::Max(a, b);
  }
};

struct Minimum : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return math::Min(a, b);
  }
};

struct Gcd : Functor {
  static constexpr TypeSet kTypes = kIntegerTypes;
  static constexpr float kCost = 50;

  template <Plain T>
  FOOTHILL_MATH T operator()(T a, T b) const {
    auto x = static_cast<UnsignedOf<T>>(math::Abs(a));
    auto y = static_cast<UnsignedOf<T>>(math::Abs(b));
    while (y != 0) {
      const UnsignedOf<T> rest = x % y;
      x = y;
      y = rest;
    }
    return static_cast<T>(x);
  }
};

auto FamilyOf(auto functor) -> Functors<Family::kBinary, Add, Cube, Divide, FloorDivide, Fmod, Gcd, Maximum,
                                        Minimum, Multiply, Power, Remainder, Subtract, TruncDivide>;

}  // namespace foothill::FOOTHILL_TARGET::binary
