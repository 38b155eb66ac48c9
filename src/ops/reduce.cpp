// Operators that go along some axes, and combine their elements.
#include <bit>
#include <cmath>

#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_logsoftmax.h"
#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_softmax_cross_entropy_with_logits.h"
#include "core/convert.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using Terms = ReduceKernel::Terms;

void PlanArgMax(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keepdim, const Tensor& out) {
  const int axis = Axis(dim, self);
  Require<ErrorKind::kIndex>(self.shape[axis] > 0,
                             "dim is {}, but self has shape {}; an empty axis has no largest element", dim,
                             self.shape);
  const Shape expected = keepdim ? self.shape.With(axis, 1) : self.shape.Without(axis);
  Require(out.shape == expected,
          "out has shape {}, but self has shape {}, dim is {} and keepdim is {}; expected {}", out.shape,
          self.shape, dim, keepdim, expected);
  RequirePositionsFit(out, self, axis);
  if (out.Count() == 0) return;

  plan.Add<ArgMaxKernel>(self, out.rank() < self.rank() ? Unsqueeze(out, axis) : View(out), axis);
}

template <class AnySoftmax>
void PlanSoftmax(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  plan.Add<AnySoftmax>(SoftmaxKernel{self, out, axis});
}

void PlanCrossEntropy(PlanBuilder& plan, const Tensor& features, const Tensor& labels, const Tensor& loss,
                      const Tensor& backprop) {
  for (const Tensor* other : {&labels, &loss, &backprop}) RequireSameType(*other, features);
  RequireRank(features, 2, 2);
  RequireShape(labels, features.shape, features);
  RequireShape(loss, features.shape.Without(1), features);
  RequireShape(backprop, features.shape, features);
  if (features.Count() == 0) return AddFill(plan, loss, Number(0));

  const View terms = plan.Temporary(DType::kFloat, features.shape);
  plan.Add<LogSoftmaxKernel>(SoftmaxKernel{features, terms, 1});
  AddProduct(plan, labels, terms, terms, DType::kFloat);
  plan.Add<ReduceKernel>(
      ReduceKernel{terms, Unsqueeze(loss, 1), 1, DType::kFloat, Terms::kElements, 1, /*divisor=*/-1});
  plan.Add<SoftmaxKernel>(features, terms, 1);
  AddScaledSum(plan, terms, labels, -1, backprop, DType::kFloat);
}

void PlanCumsum(PlanBuilder& plan, const Tensor& self, int64_t dim, DType dtype, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  // The kernel converts as it goes, but it computes a half type in float, so rounding to one is a step of its
  // own.
  const bool half = kHalfTypes.Has(dtype);
  const View terms = plan.Converted(self, half ? dtype : self.dtype);
  plan.Produce(out, half ? dtype : out.dtype,
               [&](const View& sums) { plan.Add<CumsumKernel>(terms, sums, axis, ComputedAs(dtype)); });
}

// The axes of `self` that are reduced, and `out` with 1 along them. Both have rank 1 or more.
class Reduction {
 public:
  Reduction(const Tensor& self, Ints dims, const char* name, bool keeps, const Tensor& out)
      : axes_(dims.empty() ? ~AxisMask{0} : DistinctAxes(dims, self, name)) {
    Shape expected;
    Shape kept = self.AtLeast1d().shape;
    for (int axis = 0; axis < self.rank(); ++axis) {
      if (Reduces(axis)) length_ *= std::exchange(kept[axis], 1);
      if (keeps || !Reduces(axis)) expected.Append(kept[axis]);
    }
    // llama.cpp gives a lone result the shape [1].
    if (expected.rank > 0 || out.shape != Shape{1, {1}}) RequireShape(out, expected);
    out_ = *Reshape(out, kept);
  }

  int64_t length() const { return length_; }
  const View& out() const { return out_; }

  // `model` says all but the views and the axis. One step takes as many axes as are evenly spaced together.
  void AddSteps(PlanBuilder& plan, const View& self, const View& out, ReduceKernel model) const {
    View from = Merged(self.AtLeast1d());
    for (int steps_left = std::max(CountLong(from), 1); steps_left-- > 0;) {
      ReduceKernel step = model;
      step.self = from;
      step.axis = Longest(from);
      step.out = out;
      if (steps_left > 0) {
        model.type = model.type == DType::kInt64     ? DType::kInt64
                     : kComplexTypes.Has(model.type) ? DType::kComplex128
                                                     : DType::kDouble;
        if (model.terms != Terms::kLargest && model.terms != Terms::kSmallest) model.terms = Terms::kElements;
        from = step.out = plan.Temporary(model.type, from.shape.With(step.axis, 1));
        step.divisor = step.root = 1;
      }
      plan.Add<ReduceKernel>(step);
    }
  }

 private:
  bool Reduces(int axis) const { return (axes_ >> axis & 1) != 0; }

  // The order of the terms is free, so any reduced axis may continue another.
  View Merged(View view) const {
    for (int inner = 0; inner < view.rank(); ++inner) {
      for (int outer = 0; outer < view.rank() && Reduces(inner) && view.shape[inner] > 1; ++outer) {
        if (outer == inner || !Reduces(outer) || view.shape[outer] == 1 ||
            view.strides[outer] != view.strides[inner] * view.shape[inner])
          continue;
        view.shape[inner] *= std::exchange(view.shape[outer], 1);
        view.strides[outer] = 0;
        outer = -1;
      }
    }
    return view;
  }

  int CountLong(const View& view) const {
    int count = 0;
    for (int axis = 0; axis < view.rank(); ++axis) count += Reduces(axis) && view.shape[axis] > 1 ? 1 : 0;
    return count;
  }

  int Longest(const View& view) const {
    int longest = std::countr_zero(axes_);
    for (int axis = longest; axis < view.rank(); ++axis) {
      if (Reduces(axis) && view.shape[axis] > view.shape[longest]) longest = axis;
    }
    return longest;
  }

  AxisMask axes_;
  int64_t length_ = 1;
  View out_;
};

void AddTotal(PlanBuilder& plan, const Reduction& reduction, const View& self, DType dtype, double divisor) {
  if (reduction.out().Count() == 0) return;
  if (reduction.length() == 0) return AddFill(plan, reduction.out(), RealNumber(divisor == 0 ? NAN : 0));
  // Integers wrap, so they may be summed in a wider type. The kernel cannot make the other narrow types.
  const bool is_integral = kIntegralTypes.Has(dtype);
  const bool converts_first =
      kHalfTypes.Has(dtype) || dtype == DType::kBool || (is_integral && !kIntegralTypes.Has(self.dtype));
  const View terms = plan.Converted(self, converts_first ? dtype : self.dtype);
  const ReduceKernel model{.self = {},
                           .out = {},
                           .axis = 0,
                           .type = is_integral ? DType::kInt64 : ComputedAs(dtype),
                           .terms = Terms::kElements,
                           .divisor = divisor};
  // The kernel converts its own widest results as it writes them.
  const bool is_widest = TypeSet{DType::kDouble, DType::kInt64, DType::kComplex128}.Has(dtype);
  plan.Produce(reduction.out(), is_widest ? reduction.out().dtype : dtype,
               [&](const View& out) { reduction.AddSteps(plan, terms, out, model); });
}

void PlanSum(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, DType dtype, const Tensor& out) {
  AddTotal(plan, Reduction(self, dims, "dims", keeps, out), self, dtype, 1);
}

void PlanMean(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, DType dtype, const Tensor& out) {
  const Reduction reduction(self, dims, "dim", keeps, out);
  AddTotal(plan, reduction, self, dtype, static_cast<double>(reduction.length()));
}

void PlanMeanV2(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, bool copies_without_dims,
                const Tensor& out) {
  if (!dims.empty() || !copies_without_dims)
    return PlanMean(plan, self, dims, keeps, kIntegralTypes.Has(self.dtype) ? DType::kDouble : self.dtype,
                    out);
  RequireShape(out, self.shape, self);
  plan.Copy(self, out);
}

void PlanNorm(PlanBuilder& plan, const Tensor& self, const NamedScalar& order, Ints dims, bool keeps,
              const Tensor& out) {
  const auto p = ValueAs<double>(order);
  Require(!std::isnan(p), "{} is NaN; expected a number or an infinity", order.name);
  const Reduction reduction(self, dims, "dim", keeps, out);
  if (out.Count() == 0) return;
  if (reduction.length() == 0) return AddFill(plan, out, RealNumber(p < 0 ? INFINITY : 0));
  const Terms terms = std::isinf(p) ? (p > 0 ? Terms::kLargest : Terms::kSmallest)
                      : p == 0      ? Terms::kNonZeros
                      : p == 1      ? Terms::kMagnitudes
                      : p == 2      ? Terms::kSquares
                                    : Terms::kPowers;
  const double root = std::isinf(p) || p == 0 ? 1 : p;
  reduction.AddSteps(plan, self, reduction.out(), {{}, {}, 0, DType::kFloat, terms, p, /*divisor=*/1, root});
}

}  // namespace

FOOTHILL_OPERATOR(ArgMax, PlanArgMax, In(self, kRealTypes), Value(dim), Value(keepdim), Out(out, kIndexTypes))
FOOTHILL_OPERATOR(Softmax, PlanSoftmax<SoftmaxKernel>, In(self, kFloatingTypes), Value(dim), Out(out))
FOOTHILL_OPERATOR(Cumsum, PlanCumsum, In(self), Value(dim), Value(dtype, kAllTypes - TypeSet{DType::kBool}),
                  Out(out))
FOOTHILL_CPU_OPERATOR(LogSoftmax, PlanSoftmax<LogSoftmaxKernel>, In(self, kFloatingTypes), Value(dim),
                      Out(out))
FOOTHILL_CPU_OPERATOR(SoftmaxCrossEntropyWithLogits, PlanCrossEntropy, In(features, kFloatOrHalfTypes),
                      In(labels, kFloatOrHalfTypes), Out(loss, kFloatOrHalfTypes),
                      Out(backprop, kFloatOrHalfTypes))

FOOTHILL_CPU_OPERATOR(ReduceSum, PlanSum, In(self), Value(dims), Value(keepDims), Value(dtype), Out(out))
FOOTHILL_CPU_OPERATOR(Mean, PlanMean, In(self), Value(dim), Value(keepDim),
                      Value(dtype, kFloatingTypes | kComplexTypes), Out(out))
FOOTHILL_CPU_OPERATOR(MeanV2, PlanMeanV2, In(self), Value(dim), Value(keepDim), Value(noopWithEmptyAxes),
                      Out(out))
FOOTHILL_CPU_OPERATOR(Norm, PlanNorm, In(self, kFloatOrHalfTypes), Value(pScalar, kRealTypes), Value(dim),
                      Value(keepdim), Out(out, kFloatingTypes))

}  // namespace foothill
