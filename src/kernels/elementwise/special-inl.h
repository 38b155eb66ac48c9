// The functors of the less common mathematical functions. See functor.h.
#include "kernels/elementwise/functor.h"

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_TARGET::special {

// For FLOAT, the function's formula in vectors of double, which has digits to spare. For DOUBLE, the C
// library.
template <class Function>
struct Widened : Functor {
  static constexpr float kCost = 2;

  struct Library {
    FOOTHILL_MATH double operator()(double x) const { return Function::Library(x); }
  };

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    if constexpr (math::kIsSingle<V>) {
      return math::InDouble<Function>(x);
    } else {
      return math::EachLane<Library>(x);
    }
  }
};

struct Log2Of {
  FOOTHILL_MATH static double Library(double x) { return std::log2(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Log(x) * std::numbers::log2e;
  }
};
using Log2 = Widened<Log2Of>;

struct Log10Of {
  FOOTHILL_MATH static double Library(double x) { return std::log10(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Log(x) * std::numbers::log10e;
  }
};
using Log10 = Widened<Log10Of>;

struct Exp2Of {
  FOOTHILL_MATH static double Library(double x) { return std::exp2(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Exp(x * std::numbers::ln2);
  }
};
using Exp2 = Widened<Exp2Of>;

struct SinhOf {
  FOOTHILL_MATH static double Library(double x) { return std::sinh(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    const V t = math::Expm1(math::Abs(math::Clamp(x, -100, 100)));
    return math::CopySign((t + t / (t + 1)) / 2, x);
  }
};
using Sinh = Widened<SinhOf>;

struct CoshOf {
  FOOTHILL_MATH static double Library(double x) { return std::cosh(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    const V t = math::Exp(math::Abs(x));
    return (t + 1 / t) / 2;
  }
};
using Cosh = Widened<CoshOf>;

struct AsinhOf {
  FOOTHILL_MATH static double Library(double x) { return std::asinh(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    const V size = math::Log1p(math::Abs(x) + x * x / (1 + math::Sqrt(1 + x * x)));
    return math::IsFinite(x) ? math::CopySign(size, x) : x;
  }
};
using Asinh = Widened<AsinhOf>;

struct AcoshOf {
  FOOTHILL_MATH static double Library(double x) { return std::acosh(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Log(x + math::Sqrt(x - 1) * math::Sqrt(x + 1));
  }
};
using Acosh = Widened<AcoshOf>;

struct AtanhOf {
  FOOTHILL_MATH static double Library(double x) { return std::atanh(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::CopySign(math::Log1p(2 * math::Abs(x) / (1 - math::Abs(x))) / 2, x);
  }
};
using Atanh = Widened<AtanhOf>;

struct Expm1 : Functor {
  static constexpr float kCost = 0.4;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Expm1(x);
  }
};

struct Log1p : Functor {
  static constexpr float kCost = 0.5;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Log1p(x);
  }
};

struct Tan : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return math::Sin(x) / math::Cos(x);
  }
};

struct Logit : Functor {
  static constexpr int kConstants = 1;
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V any_x, V low) const {
    const V x = any_x < low ? low : any_x > 1 - low ? 1 - low : any_x;
    return math::Log(x / (1 - x));
  }
};

struct XLogY : Functor {
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V x, V y) const {
    return x == 0 && !math::IsNan(y) ? V{} : x * math::Log(y);
  }
};

// `unit` is the natural logarithm of the base.
struct LogAddExp : Functor {
  static constexpr int kConstants = 1;
  static constexpr float kCost = 1;

  template <class V>
  FOOTHILL_MATH V operator()(V a, V b, V unit) const {
    const V gap = a == b ? V{} : math::Abs(a - b);  // Two infinities may be equal.
    return math::Max(a, b) + math::Log1p(math::Exp(-gap * unit)) / unit;
  }
};

// The rest take one number at a time, through the C library and in double.

struct Asin : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return static_cast<T>(std::asin(double{x}));
  }
};

struct Acos : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return static_cast<T>(std::acos(double{x}));
  }
};

struct Atan : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return static_cast<T>(std::atan(double{x}));
  }
};

struct Erf : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return static_cast<T>(std::erf(double{x}));
  }
};

struct Erfc : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    return static_cast<T>(std::erfc(double{x}));
  }
};

struct Atan2 : Functor {
  static constexpr float kCost = 25;

  template <Plain T>
  FOOTHILL_MATH T operator()(T y, T x) const {
    return static_cast<T>(std::atan2(double{y}, double{x}));
  }
};

struct Sinc : Functor {
  static constexpr float kCost = 15;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    const double angle = std::numbers::pi * x;
    if (std::isinf(angle) && std::isfinite(x)) return 0;
    return x == 0 ? 1 : static_cast<T>(std::sin(angle) / angle);
  }
};

// Winitzki's approximation, and then Halley's method.
struct Erfinv : Functor {
  static constexpr float kCost = 150;

  template <Plain T>
  FOOTHILL_MATH T operator()(T x) const {
    const double size = std::abs(double{x});
    if (size == 1) return x * std::numeric_limits<T>::infinity();
    constexpr double kShape = 0.147;
    const double log = std::log1p(-size * size);
    const double middle = 2 / (std::numbers::pi * kShape) + log / 2;
    double y = std::sqrt(std::abs(std::sqrt(middle * middle - log / kShape) - middle));
    if (size < 1e-4) y = 0;  // The guess is all rounding error.
    for (int step = 0; step < 3; ++step) {
      const double miss = size < 0.5 ? std::erf(y) - size : 1 - size - std::erfc(y);
      y -= miss / (2 * std::numbers::inv_sqrtpi * std::exp(-y * y) + y * miss);
    }
    return static_cast<T>(std::copysign(y, double{x}));
  }
};

auto FamilyOf(auto functor)
    -> Functors<Family::kSpecial, Acos, Acosh, Asin, Asinh, Atan, Atan2, Atanh, Cosh, Erf, Erfc, Erfinv, Exp2,
                Expm1, Log10, Log1p, Log2, LogAddExp, Logit, Sinc, Sinh, Tan, XLogY>;

}  // namespace foothill::FOOTHILL_TARGET::special
