// The functors of three inputs. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::ternary {

struct Where : Functor {
  static constexpr TypeSet kTypes = kAllTypes;
  static constexpr bool kMovesBits = true;
  static constexpr bool kHasCondition = true;

  template <class Condition, class V>
  FOOTHILL_MATH V operator()(Condition condition, V a, V b) const {
    return condition != 0 ? a : b;
  }
};

struct ClampLowWins : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V low, V high) const {
    return math::Max(math::Min(x, high), low);
  }
};

struct ClampHighWins : Functor {
  static constexpr TypeSet kTypes = kRealTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V low, V high) const {
    return math::Min(math::Max(x, low), high);
  }
};

struct Lerp : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V start, V end, V weight) const {
    const V span = end - start;
    // From the nearer end, so that weights of 0 and 1 are exact.
    return math::Abs(weight) < 0.5F ? start + weight * span : end - span * (1 - weight);
  }
};

struct Addcmul : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr int kConstants = 1;
  static constexpr bool kIgnoresSign = true;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V a, V b, V scale) const {
    return x + math::Product(math::Product(scale, a), b);
  }
};

struct Addcdiv : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V a, V b, V scale) const {
    return x + scale * a / b;
  }
};

struct ScaledDifference : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V factor, V a, V b, V scale) const {
    return scale * (a - b) * factor;
  }
};

struct ScaledProduct : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b, V c, V scale) const {
    return scale * a * b * c;
  }
};

struct Masked : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V keep, V scale) const {
    return keep != 0 ? x * scale : V{};
  }
};

auto FamilyOf(auto functor) -> Functors<Family::kTernary, Addcdiv, Addcmul, ClampHighWins, ClampLowWins, Lerp,
                                        Masked, ScaledDifference, ScaledProduct, Where>;

}  // namespace foothill::FOOTHILL_TARGET::ternary
