#include "ops/framework/reduction.h"

#include <bit>
#include <cmath>

#include "ops/steps.h"

namespace foothill {
namespace {

bool Has(AxisMask axes, int axis) { return (axes >> axis & 1) != 0; }

// The order of the terms is free, so any reduced axis may continue another.
View Merged(View view, AxisMask axes) {
  for (int inner = 0; inner < view.rank(); ++inner) {
    for (int outer = 0; outer < view.rank() && Has(axes, inner) && view.shape[inner] > 1; ++outer) {
      if (outer == inner || !Has(axes, outer) || view.shape[outer] == 1 ||
          view.strides[outer] != view.strides[inner] * view.shape[inner])
        continue;
      view.shape[inner] *= std::exchange(view.shape[outer], 1);
      view.strides[outer] = 0;
      outer = -1;
    }
  }
  return view;
}

int Longest(const Shape& shape, AxisMask axes) {
  int longest = std::countr_zero(axes);
  for (int axis = longest; axis < shape.rank; ++axis) {
    if (Has(axes, axis) && shape[axis] > shape[longest]) longest = axis;
  }
  return longest;
}

double ResultOfNothing(const Fold& fold) {
  if (fold.terms == Fold::Terms::kFactors) return 1;
  if (fold.terms == Fold::Terms::kMaximum) return -INFINITY;
  if (fold.terms == Fold::Terms::kMinimum || fold.terms == Fold::Terms::kSmallest || fold.root < 0)
    return INFINITY;
  return fold.divisor == 0 ? NAN : 0;
}

}  // namespace

AxisMask AxesOrAll(Ints dims, const Tensor& self, const char* name) {
  return dims.empty() ? kAllAxes : DistinctAxes(dims, self, name);
}

Shape Reduced(Shape shape, AxisMask axes) {
  for (int axis = 0; axis < shape.rank; ++axis) {
    if (Has(axes, axis)) shape[axis] = 1;
  }
  return shape;
}

int64_t LengthOver(const Shape& shape, AxisMask axes) { return Reduced(shape, ~axes).Count(); }

View ReducedOutput(const Tensor& self, AxisMask axes, bool keeps, const Tensor& out) {
  const Shape kept = Reduced(self.shape, axes);
  Shape expected;
  for (int axis = 0; axis < self.rank(); ++axis) {
    if (keeps || !Has(axes, axis)) expected.Append(kept[axis]);
  }
  // llama.cpp gives a lone result the shape [1].
  if (expected.rank > 0 || out.shape != Shape{1, {1}}) RequireShape(out, expected);
  return *Reshape(out, kept);
}

Fold Fold::Norm(DType type, double p) {
  using enum ReduceKernel::Terms;
  if (std::isinf(p)) return {type, p > 0 ? kLargest : kSmallest};
  if (p == 0) return {type, kNonZeros};
  return {.type = type, .terms = p == 1 ? kMagnitudes : p == 2 ? kSquares : kPowers, .power = p, .root = p};
}

// One step takes as many axes as are evenly spaced together.
void AddFold(PlanBuilder& plan, const View& self, AxisMask axes, const View& out, Fold fold) {
  if (out.Count() == 0) return;
  if (self.Count() == 0) return AddFill(plan, out, RealNumber(ResultOfNothing(fold)));
  const PlanBuilder::Scope scope(plan);
  View from = self;
  View to = out;
  if (std::countr_zero(axes) >= self.rank()) {
    if (fold.terms == Fold::Terms::kElements && fold.divisor == 1 && self.rank() == kMaxRank)
      return plan.Copy(self, out);
    from = Unsqueeze(self, 0);
    to = Unsqueeze(out, 0);
    axes = OnlyAxis(0);
  }
  for (from = Merged(from, axes);;) {
    const int axis = Longest(from.shape, axes);
    const Shape rest = from.shape.With(axis, 1);
    if (rest == to.shape)
      return plan.Add<ReduceKernel>(from, to, axis, fold.type, fold.terms, fold.power, fold.divisor,
                                    fold.root);
    const DType widest = fold.type == DType::kInt64     ? DType::kInt64
                         : kComplexTypes.Has(fold.type) ? DType::kComplex128
                                                        : DType::kDouble;
    const View partial = plan.Temporary(widest, rest);
    plan.Add<ReduceKernel>(from, partial, axis, fold.type, fold.terms, fold.power);
    from = partial;
    fold.type = widest;
    fold.terms = ReduceKernel::Continuing(fold.terms);
  }
}

}  // namespace foothill
