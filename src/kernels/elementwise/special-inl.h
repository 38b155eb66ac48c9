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
    template <Plain... T>
    FOOTHILL_MATH double operator()(T... x) const {
      return Function::Library(x...);
    }
  };

  template <class V, class... More>
  FOOTHILL_MATH static V Of(V x, More... more) {
    if constexpr (math::kIsSingle<V>) {
      return math::InDouble<Function>(x, more...);
    } else {
      return math::EachLane<Library>(x, more...);
    }
  }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return Of(x);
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

// The angle of a point, as the C library's atan2. The polynomials from here on are minimax fits to 3e-9.
struct AngleOf {
  FOOTHILL_MATH static double Library(double y, double x) { return std::atan2(y, x); }

  template <class V>
  FOOTHILL_MATH V operator()(V y, V x) const {
    const V rise = math::Abs(y);
    const V run = math::Abs(x);
    const auto is_steep = rise > run;
    // The quotient of two zeros or two infinities would be NaN.
    const V t = rise == run ? (run == 0 ? V{} : math::Splat<V>(1))
                            : (is_steep ? run : rise) / (is_steep ? rise : run);
    const V low = t * math::Polynomial(t * t, 0.99999999763, -0.333332836389, 0.199982659654, -0.142619323201,
                                       0.109420266068, -0.0837730367246, 0.0575519013919, -0.0308043980443,
                                       0.010726837587, -0.00175390643654);
    const V acute = is_steep ? std::numbers::pi / 2 - low : low;
    return math::CopySign(math::SignBit(x) != 0 ? std::numbers::pi - acute : acute, y);
  }
};

struct Atan2 : Functor {
  static constexpr float kCost = 2;

  template <class V>
  FOOTHILL_MATH V operator()(V y, V x) const {
    return Widened<AngleOf>::Of(y, x);
  }
};

struct AtanOf {
  FOOTHILL_MATH static double Library(double x) { return std::atan(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return AngleOf()(x, math::Splat<V>(1));
  }
};
using Atan = Widened<AtanOf>;

struct AsinOf {
  FOOTHILL_MATH static double Library(double x) { return std::asin(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return AngleOf()(x, math::Sqrt(1 - x * x));
  }
};
using Asin = Widened<AsinOf>;

struct AcosOf {
  FOOTHILL_MATH static double Library(double x) { return std::acos(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    return AngleOf()(math::Sqrt(1 - x * x), x);
  }
};
using Acos = Widened<AcosOf>;

struct ErfOf {
  FOOTHILL_MATH static double Library(double x) { return std::erf(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V any_x) const {
    const V x = math::Clamp(any_x, -4, 4);  // Beyond these it rounds to 1.
    return x * math::Polynomial(x * x / 8 - 1, 0.353530996189, -0.17657623115, 0.131675024962,
                                -0.107710529925, 0.0902115235257, -0.0747269969499, 0.0598603249036,
                                -0.0457672061582, 0.0331993715027, -0.0224833994918, 0.0139469106245,
                                -0.00853854914656, 0.00553034088828, -0.00273865151051, 0.000646212081498,
                                -0.000425679894353, 0.000588875848903, -0.000222340551493);
  }
};
using Erf = Widened<ErfOf>;

struct ErfcOf {
  FOOTHILL_MATH static double Library(double x) { return std::erfc(x); }

  template <class V>
  FOOTHILL_MATH V operator()(V x) const {
    const V t = 2 / (2 + math::Abs(x));  // The fit reaches 10.5, beyond which the result rounds to 0.
    const V tail = t * math::Exp(-x * x) *
                   math::Polynomial(t - 0.5, 0.510791352741, 0.687160688476, 0.558944133077, 0.145768289688,
                                    -0.172081224657, -0.103640832084, 0.0987696427717, 0.0531870727716,
                                    -0.082839339822, -0.00686694981761, 0.0585721932875, -0.0284865988057);
    return x < 0 ? 2 - tail : tail;
  }
};
using Erfc = Widened<ErfcOf>;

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
