// For oracles of sums, whose order an operator is free to choose.
#pragma once

#include <cfloat>

#include "ops/table/draws.h"

namespace foothill::test {

inline const Types kFloatOrHalf = {ACL_FLOAT16, ACL_BF16, ACL_FLOAT};

// The most that one rounding to float changes a number by, as a share of it.
inline constexpr Real kFloatRounding = FLT_EPSILON / 2;

std::vector<Real> RealsOf(const HostTensor& tensor);

// Where a row-major element is.
Shape PositionOf(int64_t index, const Shape& shape);
int64_t IndexOf(const Shape& position, const Shape& shape);

// Bounds on each element of a result.
class Estimate {
 public:
  explicit Estimate(const Shape& shape) : low_(ACL_COMPLEX128, shape), high_(ACL_COMPLEX128, shape) {}

  // A NaN asks for NaN. Otherwise, an error that is not finite allows anything.
  void Set(int64_t i, Real truth, Real error) { Set(i, truth, error, 0, 0); }
  void Set(int64_t i, Real truth, Real error, Real imaginary_truth, Real imaginary_error);
  void AllowAnything(int64_t i) { Set(i, 0, INFINITY, 0, INFINITY); }

  // For a result that passes through this type.
  Expected As(aclDataType type) const { return {Converted(low_, type), Converted(high_, type)}; }
  operator Expected() const { return {low_, high_}; }

 private:
  HostTensor low_;
  HostTensor high_;
};

struct Sum {
  void Add(Real term) {
    total += term;
    magnitude += std::fabs(term);
    ++count;
  }

  // If it is summed in float in any order, and each term has been rounded twice. Infinite if it may overflow.
  Real FloatError() const {
    return magnitude > FLT_MAX / 2 ? INFINITY : (count + 3) * (kFloatRounding * magnitude + FLT_TRUE_MIN);
  }

  Real total = 0;
  Real magnitude = 0;
  Real count = 0;
};

// An argument that may be null, and in a mixed trial sometimes is.
Value Optional(Random& random, const Trial& trial, Value value);
// A null that the operator allows.
Value Absent();
// A further input, of the trial's kind of data.
Value FloatInput(Random& random, const Trial& trial, const Shape& shape);

}  // namespace foothill::test
