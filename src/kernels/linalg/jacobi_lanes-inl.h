// Real and complex arithmetic on lanes. A lane is a float or a double, or a SIMD vector of them; a number
// is a lane or a Complex of lanes.
//
// SIMD code is compiled once for each instruction set, so this file has no include guard: define
// FOOTHILL_LANE_NAMESPACE and include it once for each, after kernels/linalg/jacobi.h.

// NOLINTNEXTLINE(modernize-concat-nested-namespaces): they are, once the macro is expanded.
namespace foothill::FOOTHILL_LANE_NAMESPACE {

// What a plain number lacks of Highway's vocabulary. A vector finds its own by argument-dependent lookup.
// clang-format off
template <std::floating_point R> FOOTHILL_LANE_OP R MulAdd(R a, R b, R sum) { return sum + a * b; }
template <std::floating_point R> FOOTHILL_LANE_OP R NegMulAdd(R a, R b, R sum) { return sum - a * b; }
template <std::floating_point R> FOOTHILL_LANE_OP R Neg(R a) { return -a; }
template <std::floating_point R> FOOTHILL_LANE_OP R Abs(R a) { return std::abs(a); }
template <std::floating_point R> FOOTHILL_LANE_OP R Sqrt(R a) { return std::sqrt(a); }
template <std::floating_point R> FOOTHILL_LANE_OP R Max(R a, R b) { return a < b ? b : a; }
template <std::floating_point R> FOOTHILL_LANE_OP R CopySign(R a, R sign) { return std::copysign(a, sign); }
template <std::floating_point R> FOOTHILL_LANE_OP R IfThenElse(bool mask, R a, R b) { return mask ? a : b; }
template <std::same_as<bool> B> FOOTHILL_LANE_OP B And(B a, B b) { return a && b; }
// clang-format on

template <class Number>
FOOTHILL_LANE_OP Number FromReal(LaneOf<Number> re, LaneOf<Number> zero = {}) {
  if constexpr (kPartsOf<Number> == 1) {
    return re;
  } else {
    return {re, zero};
  }
}

template <class Number>
FOOTHILL_LANE_OP Number Conj(Number a) {
  if constexpr (kPartsOf<Number> == 2) a.im = Neg(a.im);
  return a;
}

template <class Number>
FOOTHILL_LANE_OP Number Plus(Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return a + b;
  } else {
    return {a.re + b.re, a.im + b.im};
  }
}

template <class Number>
FOOTHILL_LANE_OP Number Minus(Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return a - b;
  } else {
    return {a.re - b.re, a.im - b.im};
  }
}

template <class Number>
FOOTHILL_LANE_OP Number Scaled(Number a, LaneOf<Number> factor) {
  if constexpr (kPartsOf<Number> == 1) {
    return a * factor;
  } else {
    return {a.re * factor, a.im * factor};
  }
}

template <class Number>
FOOTHILL_LANE_OP Number Divided(Number a, LaneOf<Number> divisor) {
  if constexpr (kPartsOf<Number> == 1) {
    return a / divisor;
  } else {
    return {a.re / divisor, a.im / divisor};
  }
}

template <class Number>
FOOTHILL_LANE_OP Number Times(Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return a * b;
  } else {
    return {NegMulAdd(a.im, b.im, a.re * b.re), MulAdd(a.im, b.re, a.re * b.im)};
  }
}

// sum + a b
template <class Number>
FOOTHILL_LANE_OP Number AddProduct(Number sum, Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return MulAdd(a, b, sum);
  } else {
    return {NegMulAdd(a.im, b.im, MulAdd(a.re, b.re, sum.re)),
            MulAdd(a.im, b.re, MulAdd(a.re, b.im, sum.im))};
  }
}

// sum + conj(a) b
template <class Number>
FOOTHILL_LANE_OP Number AddConjProduct(Number sum, Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return MulAdd(a, b, sum);
  } else {
    return {MulAdd(a.im, b.im, MulAdd(a.re, b.re, sum.re)),
            NegMulAdd(a.im, b.re, MulAdd(a.re, b.im, sum.im))};
  }
}

// sum - a b
template <class Number>
FOOTHILL_LANE_OP Number SubProduct(Number sum, Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return NegMulAdd(a, b, sum);
  } else {
    return {MulAdd(a.im, b.im, NegMulAdd(a.re, b.re, sum.re)),
            NegMulAdd(a.im, b.re, NegMulAdd(a.re, b.im, sum.im))};
  }
}

// sum - conj(a) b
template <class Number>
FOOTHILL_LANE_OP Number SubConjProduct(Number sum, Number a, Number b) {
  if constexpr (kPartsOf<Number> == 1) {
    return NegMulAdd(a, b, sum);
  } else {
    return {NegMulAdd(a.im, b.im, NegMulAdd(a.re, b.re, sum.re)),
            MulAdd(a.im, b.re, NegMulAdd(a.re, b.im, sum.im))};
  }
}

// sum + |a|^2
template <class Number>
FOOTHILL_LANE_OP LaneOf<Number> AddSquare(LaneOf<Number> sum, Number a) {
  if constexpr (kPartsOf<Number> == 1) {
    return MulAdd(a, a, sum);
  } else {
    return MulAdd(a.im, a.im, MulAdd(a.re, a.re, sum));
  }
}

template <class Mask, class Number>
FOOTHILL_LANE_OP Number Choose(Mask mask, Number yes, Number no) {
  if constexpr (kPartsOf<Number> == 1) {
    return IfThenElse(mask, yes, no);
  } else {
    return {IfThenElse(mask, yes.re, no.re), IfThenElse(mask, yes.im, no.im)};
  }
}

}  // namespace foothill::FOOTHILL_LANE_NAMESPACE
