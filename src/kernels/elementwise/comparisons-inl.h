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

auto FamilyOf(auto functor) -> Functors<Family::kComparisons, BitwiseAnd, BitwiseNot, BitwiseOr, Equal,
                                        IsClose, IsFinite, Less, LessOrEqual, NotEqual>;

}  // namespace foothill::FOOTHILL_TARGET::comparisons
