// The functors of one input. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::unary {

struct Identity : Functor {
  static constexpr TypeSet kTypes = kAllTypes;
  static constexpr bool kMovesBits = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x;
  }
};

struct Abs : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Abs(x);
  }
};

struct Negate : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Negated(x);
  }
};

// That of NaN is 0, as in PyTorch.
struct Sign : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    const V of_positive = x > 0 ? math::Splat<V>(1) : V{};
    if constexpr (std::is_signed_v<ElementOf<V>>) return x < 0 ? math::Splat<V>(-1) : of_positive;
    return of_positive;
  }
};

struct Ceil : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    if constexpr (Floating<V>) return math::Ceil(x);
    return x;
  }
};

struct Reciprocal : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return 1 / x;
  }
};

struct Sqrt : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Sqrt(x);
  }
};

struct Rsqrt : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return 1 / math::Sqrt(x);
  }
};

struct Exp : Functor {
  static constexpr float kCost = 0.3;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Exp(x);
  }
};

struct Log : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Log(x);
  }
};

struct Sin : Functor {
  static constexpr float kCost = 0.5;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Sin(x);
  }
};

struct Cos : Functor {
  static constexpr float kCost = 0.5;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Cos(x);
  }
};

struct Floor : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    if constexpr (Floating<V>) return -math::Ceil(-x);
    return x;
  }
};

struct Trunc : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    if constexpr (Floating<V>) return math::Trunc(x);
    return x;
  }
};

// Ties go to the even number.
struct Round : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    if constexpr (Floating<V>) return math::Round(x);
    return x;
  }
};

// To a multiple of down / up, where one of the two is 1.
struct RoundScaled : Functor {
  static constexpr int kConstants = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V up, V down) const {
    return Round()(x * up / down) * down / up;
  }
};

struct Fraction : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x - Trunc()(x);
  }
};

struct NanToNumber : Functor {
  static constexpr int kConstants = 3;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V nan, V highest, V lowest) const {
    const V extreme = x > 0 ? highest : lowest;
    return math::IsNan(x) ? nan : math::IsFinite(x) ? x : extreme;
  }
};

auto FamilyOf(auto functor)
    -> Functors<Family::kUnary, Abs, Ceil, Cos, Exp, Floor, Fraction, Identity, Log, NanToNumber, Negate,
                Reciprocal, Round, RoundScaled, Rsqrt, Sign, Sin, Sqrt, Trunc>;

}  // namespace foothill::FOOTHILL_TARGET::unary
