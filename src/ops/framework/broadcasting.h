// What the elementwise operators share: broadcasting, and conversions on the way in and out.
#pragma once

#include "plan/builder.h"

namespace foothill {

// A tensor, and the type that its values have as an operation's operand or result.
struct Typed {
  const Tensor& tensor;
  DType type = tensor.dtype;
};

// Plans out = operation(first, second), computed in first's type. Refuses shapes that do not broadcast to
// out's.
void PlanElementwise(PlanBuilder& plan, const Operation& operation, Typed first, Typed second, Typed out);

DType RequireCommonType(const Tensor& first, const Tensor& second);
void RequireBroadcastsTo(const Tensor& tensor, const Tensor& target);

}  // namespace foothill
