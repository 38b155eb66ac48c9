// Steps that the families lend to each other's plans. They check nothing, and their views may be empty.
// Each is defined with its functor's family: in unary.cpp, binary.cpp, ternary.cpp and comparisons.cpp.
#pragma once

#include "ops/framework/elementwise.h"

namespace foothill {

// Sets every element to the value, converted.
void AddFill(PlanBuilder& plan, const View& out, const Scalar& value);

// out = a + alpha * b, and out = a * b, computed as `type`.
void AddScaledSum(PlanBuilder& plan, const View& a, const View& b, int alpha, const View& out, DType type);
void AddProduct(PlanBuilder& plan, const View& a, const View& b, const View& out, DType type);

// out = condition ? a : b, as elements of `type`, which keep their bits.
void AddWhere(PlanBuilder& plan, const View& condition, TensorOrScalar a, TensorOrScalar b, const View& out,
              DType type);

// out = a == b, compared as `type`.
void AddEquals(PlanBuilder& plan, TensorOrScalar a, TensorOrScalar b, const View& out, DType type);

}  // namespace foothill
