// The Behaviour of an elementwise operator, from a formula for one element. It covers the forms with scalars,
// in place and over lists, by the rules of docs/operators/README.md.
//
// A formula names the arguments x, y, z, w and v, in the prototype's order. n is the second one's length.
#pragma once

#include <array>
#include <cmath>

#include "ops/table/draws.h"

#define FORMULA_OF(Result, ...)                                                                       \
  []<class T>([[maybe_unused]] T x, [[maybe_unused]] T y, [[maybe_unused]] T z, [[maybe_unused]] T w, \
              [[maybe_unused]] T v, [[maybe_unused]] int64_t n) -> Result { return __VA_ARGS__; }

// Evaluated in float or double, and required exactly. For integers it is evaluated without rounding, and
// wraps.
#define EXACTLY(inputs, ...) Formula::Exact(inputs, FORMULA_OF(T, __VA_ARGS__))
// Evaluated in long double, and required within so many epsilons of itself, or of the scale that Near gives.
#define WITHIN(epsilons, inputs, ...) Formula::Approximate(inputs, epsilons, FORMULA_OF(Near, __VA_ARGS__))
// For integers, in place of the main formula. T has 128 bits.
#define INTEGERS(...) Integers(FORMULA_OF(T, __VA_ARGS__))

namespace foothill::test {

__extension__ using Wide = __int128;

// For what calls the C library, or CUDA's, which promises only this much.
inline constexpr Real kLibraryEpsilons = 2;

struct Near {
  Near(Real exact) : value(exact), scale(exact) {}
  Near(Real exact, Real size) : value(exact), scale(size) {}

  Real value;
  Real scale;
};

// The low 64 bits of the product, which is all that any type keeps.
inline Wide Times(Wide a, Wide b) { return static_cast<uint64_t>(a) * static_cast<uint64_t>(b); }

struct Formula {
  template <class Result, class T>
  using Function = Result (*)(T, T, T, T, T, int64_t);

  static Formula Exact(int inputs, auto any) {
    return {.inputs = inputs, .in_float = any, .in_double = any, .in_real = any};
  }
  static Formula Approximate(int inputs, Real epsilons, Function<Near, Real> near) {
    return {.inputs = inputs, .near = near, .epsilons = epsilons};
  }

  // Each gives a changed copy.
  Formula Integers(Function<Wide, Wide> function) const { return With(&Formula::in_wide, function); }
  Formula On(const Types& of_inputs) const { return With(&Formula::types, of_inputs); }
  // BOOL may join those types, but not be the common one.
  Formula OrBool() const { return With(&Formula::accepts_bool, true); }
  Formula InFloat() const { return With(&Formula::becomes_float, true); }
  Formula Predicate() const { return With(&Formula::is_predicate, true); }
  // The result passes through the common type.
  Formula Rounded() const { return With(&Formula::is_rounded, true); }
  // Integer scalars saturate. With `may_be_null`, a null y is minus infinity and a null z infinity.
  Formula Bounds(bool may_be_null = false) const {
    return With(&Formula::saturates, true).With(&Formula::optional, may_be_null);
  }
  // It is a product, and a factor may underflow.
  Formula Factored() const { return With(&Formula::is_factored, true); }
  // The values of each plain argument.
  Formula Choosing(const std::vector<Values>& values) const { return With(&Formula::choices, values); }
  // Has the last word on the arguments drawn.
  Formula Adjusted(void (*function)(Random&, Values&)) const { return With(&Formula::adjust, function); }

  operator Behaviour() const;
  Behaviour Taking(const Types& first_types) const { return Behaviour(*this).Taking(first_types); }
  Behaviour Exercising(Routes whose) const { return Behaviour(*this).Exercising(whose); }

  // For tensors, scalars and plain arguments in the prototype's order, of which none is a list or an output.
  Expected Expect(const Values& arguments, const std::vector<bool>& is_scalar) const;

  template <class T>
  Formula With(T Formula::*field, const std::type_identity_t<T>& value) const {
    Formula changed = *this;
    changed.*field = value;
    return changed;
  }

  int inputs;  // The arguments that are promoted and broadcast. The scalars after them are constants.
  Function<float, float> in_float = nullptr;
  Function<double, double> in_double = nullptr;
  Function<Real, Real> in_real = nullptr;
  Function<Wide, Wide> in_wide = nullptr;
  Function<Near, Real> near = nullptr;
  Real epsilons = 0;
  Types types = RealTypes();
  bool accepts_bool = false;
  bool becomes_float = false;  // Integers do.
  bool is_predicate = false;
  bool is_rounded = false;
  bool saturates = false;
  bool optional = false;
  bool is_factored = false;
  std::vector<Values> choices = {};
  void (*adjust)(Random& random, Values& arguments) = nullptr;
};

}  // namespace foothill::test
