// The functors of losses: for each, the loss of one prediction x, and its slope with respect to x. See
// functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::losses {

struct SquaredError : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x, V target) const {
    return (x - target) * (x - target);
  }
};

// With a beta of 0 it is the absolute error.
struct SmoothError : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target, V beta) const {
    const V distance = math::Abs(x - target);
    return distance < beta ? distance * distance / (2 * beta) : distance - beta / 2;
  }
};

struct SmoothErrorSlope : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target, V beta) const {
    const V error = x - target;
    return math::Abs(error) < beta ? error / beta
           : math::Abs(error) > 0  ? math::CopySign(math::Splat<V>(1), error)
                                   : error;
  }
};

struct SoftMargin : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target) const {
    return math::Softplus(-x * target);
  }
};

struct SoftMarginSlope : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target) const {
    return -target * math::Sigmoid(-x * target);
  }
};

// The bounds, here and in the slope, are PyTorch's.
struct BinaryEntropy : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target) const {
    const V floor = math::Splat<V>(-100);
    return (target - 1) * math::Max(math::Log1p(-x), floor) - target * math::Max(math::Log(x), floor);
  }
};

struct BinaryEntropySlope : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x, V target) const {
    return (x - target) / math::Max((1 - x) * x, math::Splat<V>(1e-12));
  }
};

struct LogitEntropy : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target, V positive_weight) const {
    return (1 - target) * x + (1 - target + positive_weight * target) * math::Softplus(-x);
  }
};

struct LogitEntropySlope : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V target, V positive_weight) const {
    return (1 - target) - (1 - target + positive_weight * target) * math::Sigmoid(-x);
  }
};

auto FamilyOf(auto functor)
    -> Functors<Family::kLosses, BinaryEntropy, BinaryEntropySlope, LogitEntropy, LogitEntropySlope,
                SmoothError, SmoothErrorSlope, SoftMargin, SoftMarginSlope, SquaredError>;

}  // namespace foothill::FOOTHILL_TARGET::losses
