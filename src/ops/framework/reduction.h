// What the operators that combine elements along some axes share.
#pragma once

#include "ops/framework/rules.h"

namespace foothill {

inline constexpr AxisMask kAllAxes = ~AxisMask{0};

constexpr AxisMask OnlyAxis(int axis) { return AxisMask{1} << axis; }
constexpr AxisMask AxesFrom(int first) { return kAllAxes << first; }

// An empty list names every axis.
AxisMask AxesOrAll(Ints dims, const Tensor& self, const char* name = "dim");

// With 1 along the axes.
Shape Reduced(Shape shape, AxisMask axes);

// How many elements go into each result.
int64_t LengthOver(const Shape& shape, AxisMask axes);

// Checks that `out` lacks the axes, or with `keeps` has 1 there. Gives it with the shape Reduced(self.shape,
// axes).
View ReducedOutput(const Tensor& self, AxisMask axes, bool keeps, const Tensor& out);

// How elements are combined. The fields are ReduceKernel's.
struct Fold {
  using Terms = ReduceKernel::Terms;

  // The norm of order p.
  static Fold Norm(DType type, double p);

  DType type;
  Terms terms = Terms::kElements;
  double divisor = 1;
  double power = 1;
  double root = 1;
};

// `out` has the shape Reduced(self.shape, axes). Either may be empty.
void AddFold(PlanBuilder& plan, const View& self, AxisMask axes, const View& out, Fold fold);

}  // namespace foothill
