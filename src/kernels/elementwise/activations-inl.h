// The functors of activations and gates. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::activations {

struct Tanh : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Tanh(x);
  }
};

struct Sigmoid : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Sigmoid(x);
  }
};

struct Silu : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * math::Sigmoid(x);
  }
};

struct Relu : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Max(x, V{});
  }
};

struct LeakyRelu : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V slope) const {
    return x > 0 ? x : x * slope;
  }
};

// With x as `kept` it is the activation, and with a gradient, the activation's.
struct Threshold : Functor {
  static constexpr TypeSet kTypes = kNumberTypes;
  static constexpr int kConstants = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V kept, V x, V threshold, V value) const {
    return x <= threshold ? value : kept;
  }
};

struct Elu : Functor {
  static constexpr int kConstants = 3;
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V alpha, V scale, V input_scale) const {
    return x > 0 ? scale * x : alpha * scale * math::Expm1(x * input_scale);
  }
};

struct Hardsigmoid : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Clamp(x + 3, 0, 6) / 6;
  }
};

struct Hardswish : Functor {
  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * Hardsigmoid()(x);
  }
};

struct Softplus : Functor {
  static constexpr int kConstants = 2;
  static constexpr float kCost = 0.9;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V beta, V threshold) const {
    const V z = x * beta;
    return z > threshold ? x : math::Softplus(z) / beta;
  }
};

struct GeluErf : Functor {
  static constexpr float kCost = 0.6;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * math::NormalCdf(x);
  }
};

struct GeluTanh : Functor {
  static constexpr float kCost = 0.5;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * math::Sigmoid(x * math::Polynomial(x * x, kGeluLinear, kGeluCubic));
  }
};

struct SwiGlu : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V gate, V x) const {
    return Silu()(gate) * x;
  }
};

template <class Gelu>
struct GeGlu : Functor {
  static constexpr float kCost = 0.6;

  template <class V>
  FOOTHILL_MATH Two<V> operator()(V gate, V x) const {
    const V activated = Gelu()(gate);
    return {activated * x, activated};
  }
};

struct Mish : Functor {
  static constexpr float kCost = 1.3;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return x * math::Tanh(math::Softplus(x));
  }
};

struct LogSigmoid : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return -math::Softplus(-x);
  }
};

struct Softshrink : Functor {
  static constexpr int kConstants = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V limit) const {
    return x - math::Max(math::Min(x, limit), -limit);
  }
};

struct Glu : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V gate) const {
    return x * math::Sigmoid(gate);
  }
};

auto FamilyOf(auto functor) -> Functors<Family::kActivations, Elu, GeGlu<GeluErf>, GeGlu<GeluTanh>, GeluErf,
                                        GeluTanh, Glu, Hardsigmoid, Hardswish, LeakyRelu, LogSigmoid, Mish,
                                        Relu, Sigmoid, Silu, Softplus, Softshrink, SwiGlu, Tanh, Threshold>;

}  // namespace foothill::FOOTHILL_TARGET::activations
