// The functors of comparisons and logic. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::comparisons {

struct Equal : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a == b;
  }
};

struct NotEqual : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a != b;
  }
};

struct Less : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a < b;
  }
};

struct LessOrEqual : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a <= b;
  }
};

struct IsFinite : Functor {
  template <class V>
  FOOTHILL_MATH auto operator()(V x) const {
    return math::IsFinite(x);
  }
};

struct IsClose : Functor {
  static constexpr int kConstants = 3;
  static constexpr float kCost = 0.1;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b, V rtol, V atol, V equal_nan) const {
    const V distance = math::Abs(a - b);
    return a == b || (math::IsFinite(distance) && distance <= atol + math::Abs(rtol * b)) ||
           (equal_nan != 0 && math::IsNan(a) && math::IsNan(b));
  }
};

struct BitwiseAnd : Functor {
  static constexpr TypeSet kTypes = kIntegralTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return a & b;
  }
};

struct BitwiseOr : Functor {
  static constexpr TypeSet kTypes = kIntegralTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return a | b;
  }
};

struct BitwiseNot : Functor {
  static constexpr TypeSet kTypes = kIntegerTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return ~x;
  }
};

struct IsInfinite : Functor {
  template <class V>
  FOOTHILL_MATH auto operator()(V x) const {
    return math::Abs(x) > math::LimitsOf<V>::max();
  }
};

struct HasSignBit : Functor {
  template <class V>
  FOOTHILL_MATH auto operator()(V x) const {
    return math::CopySign(math::Splat<V>(1), x) < 0;
  }
};

struct LogicalAnd : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a != 0 && b != 0;
  }
};

struct LogicalOr : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return a != 0 || b != 0;
  }
};

struct LogicalXor : Functor {
  static constexpr TypeSet kTypes = kRealTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH auto operator()(V a, V b) const {
    return (a != 0) != (b != 0);
  }
};

struct BitwiseXor : Functor {
  static constexpr TypeSet kTypes = kIntegralTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b) const {
    return a ^ b;
  }
};

// A count that is negative, or not less than the width, shifts every bit out.
template <Plain T>
FOOTHILL_MATH bool ShiftsAllOut(T count) {
  return static_cast<UnsignedOf<T>>(count) >= 8 * sizeof(T);
}

struct ShiftLeft : Functor {
  static constexpr TypeSet kTypes = kIntegerTypes;
  static constexpr bool kIgnoresSign = true;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x, T count) const {
    return ShiftsAllOut(count) ? 0 : static_cast<T>(uint64_t{x} << count);
  }
};

struct ShiftRight : Functor {
  static constexpr TypeSet kTypes = kIntegerTypes;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x, T count) const {
    return static_cast<T>(ShiftsAllOut(count) ? x >> (8 * sizeof(T) - 1) >> 1 : x >> count);
  }
};

auto FamilyOf(auto functor) -> Functors<Family::kComparisons, BitwiseAnd, BitwiseNot, BitwiseOr, BitwiseXor,
                                        Equal, HasSignBit, IsClose, IsFinite, IsInfinite, Less, LessOrEqual,
                                        LogicalAnd, LogicalOr, LogicalXor, NotEqual, ShiftLeft, ShiftRight>;

}  // namespace foothill::FOOTHILL_TARGET::comparisons
