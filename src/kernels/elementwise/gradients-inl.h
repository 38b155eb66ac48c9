// The functors of the activations' gradients. Each takes the gradient of the result first. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::gradients {

struct TanhGradient : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V y) const {
    return gradient * (1 - y * y);
  }
};

struct SiluGradient : Functor {
  static constexpr float kCost = 0.5;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x) const {
    const V s = math::Sigmoid(x);
    return gradient * (s * (1 + x * (1 - s)));
  }
};

struct GeluTanhGradient : Functor {
  static constexpr float kCost = 0.6;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V any_x) const {
    const V x = math::Clamp(any_x, -40, 40);  // The slope is 0 or 1 by then, and x^3 must not overflow.
    const V s = math::Sigmoid(x * math::Polynomial(x * x, kGeluLinear, kGeluCubic));
    return gradient * (s * (1 + x * (1 - s) * math::Polynomial(x * x, kGeluLinear, 3 * kGeluCubic)));
  }
};

struct GeluErfGradient : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V any_x) const {
    const V x = math::Clamp(any_x, -40, 40);
    const V density = math::Exp(x * x / -2) * math::Splat<V>(std::numbers::inv_sqrtpi / std::numbers::sqrt2);
    return gradient * (math::NormalCdf(x) + x * density);
  }
};

struct SigmoidGradient : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V y) const {
    return gradient * (1 - y) * y;
  }
};

// With x as the gradient it is PReLU itself.
struct LeakyGradient : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V slope) const {
    return x > 0 ? gradient : gradient * slope;
  }
};

struct EluGradient : Functor {
  static constexpr int kConstants = 3;
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V alpha, V scale, V input_scale) const {
    return gradient * (x > 0 ? scale : input_scale * alpha * scale * math::Exp(x * input_scale));
  }
};

struct EluGradientOfResult : Functor {
  static constexpr int kConstants = 3;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V y, V alpha, V scale, V input_scale) const {
    return gradient * (y > 0 ? scale : input_scale * (y + alpha * scale));
  }
};

struct HardtanhGradient : Functor {
  static constexpr int kConstants = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V low, V high) const {
    return x <= low || x >= high ? V{} : gradient;
  }
};

struct HardsigmoidGradient : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x) const {
    return x > -3 && x < 3 ? gradient / 6 : V{};
  }
};

// The curve reaches from -corner to corner, both included.
struct HardswishGradient : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V corner) const {
    return x < -corner ? V{} : x > corner ? gradient : gradient * (x / 3 + 0.5F);
  }
};

// With x as the gradient it is Hardshrink itself.
struct ShrinkGradient : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V limit) const {
    return x >= -limit && x <= limit ? V{} : gradient;
  }
};

struct SoftplusGradient : Functor {
  static constexpr int kConstants = 2;
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V beta, V threshold) const {
    return x * beta > threshold ? gradient : gradient * math::Sigmoid(x * beta);
  }
};

struct MishGradient : Functor {
  static constexpr float kCost = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x) const {
    const V t = math::Tanh(math::Softplus(x));
    return gradient * (t + x * math::Sigmoid(x) * (1 - t * t));
  }
};

struct LogSigmoidGradient : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x) const {
    return gradient * math::Sigmoid(-x);
  }
};

struct LogitGradient : Functor {
  static constexpr int kConstants = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V gradient, V x, V low, V outside) const {
    return x < low || x > 1 - low ? outside : gradient / (x * (1 - x));
  }
};

// Of x, and then of the gate.
struct GluGradient : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH Two<V> operator()(V gradient, V x, V gate) const {
    const V passed = gradient * math::Sigmoid(gate);
    return {passed, passed * x * math::Sigmoid(-gate)};
  }
};

auto FamilyOf(auto functor)
    -> Functors<Family::kGradients, EluGradient, EluGradientOfResult, GeluErfGradient, GeluTanhGradient,
                GluGradient, HardsigmoidGradient, HardswishGradient, HardtanhGradient, LeakyGradient,
                LogSigmoidGradient, LogitGradient, MishGradient, ShrinkGradient, SigmoidGradient,
                SiluGradient, SoftplusGradient, TanhGradient>;

}  // namespace foothill::FOOTHILL_TARGET::gradients
