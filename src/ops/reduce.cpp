// Operators that go along some axes, and combine their elements.
#include <cmath>

#include "aclnnop/aclnn_cumprod.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_linalg_vector_norm.h"
#include "aclnnop/aclnn_logsoftmax.h"
#include "aclnnop/aclnn_logsoftmax_backward.h"
#include "aclnnop/aclnn_mean.h"
#include "aclnnop/aclnn_norm.h"
#include "aclnnop/aclnn_prod.h"
#include "aclnnop/aclnn_reduce_nansum.h"
#include "aclnnop/aclnn_reduce_sum.h"
#include "aclnnop/aclnn_softmax.h"
#include "aclnnop/aclnn_softmax_backward.h"
#include "aclnnop/aclnn_softmax_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_trace.h"
#include "core/convert.h"
#include "core/view_algebra.h"
#include "kernels/elementwise/ternary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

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
      ReduceKernel{terms, Unsqueeze(loss, 1), 1, DType::kFloat, Fold::Terms::kElements, 1, /*divisor=*/-1});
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

void AddTotal(PlanBuilder& plan, const View& self, AxisMask axes, const View& out, DType dtype, Fold fold) {
  if (out.Count() == 0) return;
  // Integers wrap, so they may be summed in a wider type. The kernel cannot make the other narrow types.
  const bool converts_first =
      self.Count() > 0 && (kHalfTypes.Has(dtype) || dtype == DType::kBool ||
                           (kIntegralTypes.Has(dtype) && !kIntegralTypes.Has(self.dtype)));
  const View terms = plan.Converted(self, converts_first ? dtype : self.dtype);
  // The kernel converts its own widest results as it writes them.
  const bool is_widest = TypeSet{DType::kDouble, DType::kInt64, DType::kComplex128}.Has(dtype);
  plan.Produce(out, is_widest ? out.dtype : dtype,
               [&](const View& totals) { AddFold(plan, terms, axes, totals, fold); });
}

void PlanSum(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, DType dtype, const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self, "dims");
  AddTotal(plan, self, axes, ReducedOutput(self, axes, keeps, out), dtype, {WorkingType(dtype)});
}

void PlanNansum(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, DType dtype,
                const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self);
  const View totals = ReducedOutput(self, axes, keeps, out);
  const Term x(plan, self);
  AddTotal(plan, x.Where(Equals(x, x), 0), axes, totals, dtype, {WorkingType(dtype)});
}

void AddProductOver(PlanBuilder& plan, const Tensor& self, AxisMask axes, bool keeps, DType dtype,
                    const Tensor& out) {
  AddTotal(plan, self, axes, ReducedOutput(self, axes, keeps, out), dtype,
           {WorkingType(dtype), Fold::Terms::kFactors});
}

void PlanProd(PlanBuilder& plan, const Tensor& self, DType dtype, const Tensor& out) {
  AddProductOver(plan, self, kAllAxes, /*keeps=*/false, dtype, out);
}

void PlanProdDim(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keeps, DType dtype,
                 const Tensor& out) {
  AddProductOver(plan, self, OnlyAxis(Axis(dim, self)), keeps, dtype, out);
}

void PlanCumprod(PlanBuilder& plan, const Tensor& self, const Scalar& dim, DType dtype, const Tensor& out) {
  const int axis = Axis(ValueAs<int64_t>(dim), self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;
  const View factors = plan.Converted(self, dtype);
  plan.Produce(out, dtype, [&](const View& products) {
    plan.Add<RunningKernel>(factors.AtLeast1d(), products.AtLeast1d(), axis,
                            kIntegralTypes.Has(dtype) ? DType::kInt64 : DType::kDouble,
                            RunningKernel::Result::kProduct);
  });
}

void PlanTrace(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  RequireRank(self, 2, 2);
  AddFold(plan, Diagonal(self), kAllAxes, Select(ReducedOutput(self, kAllAxes, /*keeps=*/false, out), 0, 0),
          {WorkingType(self.dtype)});
}

void PlanMean(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, DType dtype, const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self);
  AddTotal(plan, self, axes, ReducedOutput(self, axes, keeps, out), dtype,
           {.type = WorkingType(dtype), .divisor = static_cast<double>(LengthOver(self.shape, axes))});
}

void PlanMeanV2(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, bool copies_without_dims,
                const Tensor& out) {
  if (!dims.empty() || !copies_without_dims)
    return PlanMean(plan, self, dims, keeps, kIntegralTypes.Has(self.dtype) ? DType::kDouble : self.dtype,
                    out);
  RequireShape(out, self.shape, self);
  plan.Copy(self, out);
}

void PlanVectorNorm(PlanBuilder& plan, const Tensor& self, const NamedScalar& order, Ints dims, bool keeps,
                    DType dtype, const Tensor& out) {
  const auto p = ValueAs<double>(order);
  Require(!std::isnan(p), "{} is NaN; expected a number or an infinity", order.name);
  const AxisMask axes = AxesOrAll(dims, self);
  AddFold(plan, self, axes, ReducedOutput(self, axes, keeps, out), Fold::Norm(WorkingType(dtype), p));
}

void PlanNorm(PlanBuilder& plan, const Tensor& self, const NamedScalar& order, Ints dims, bool keeps,
              const Tensor& out) {
  PlanVectorNorm(plan, self, order, dims, keeps, DType::kFloat, out);
}

// For Softmax and for LogSoftmax.
template <bool kOfLogarithms>
void PlanSoftmaxBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& output, int64_t dim,
                         const Tensor& out) {
  const AxisMask axes = OnlyAxis(Axis(dim, output));
  for (const Tensor* other : {&gradient, &out}) RequireShape(*other, output.shape, output);
  const Term g(plan, gradient);
  if constexpr (kOfLogarithms) {
    g.ApplyInto<plain::ternary::Addcmul>(out, g.Like(output).Apply<plain::unary::Exp>(), g.Sum(axes), -1);
  } else {
    g.Like(output).ApplyInto<plain::ternary::ScaledDifference>(out, g, (g * output).Sum(axes), 1);
  }
}

}  // namespace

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
FOOTHILL_CPU_OPERATOR(ReduceNansum, PlanNansum, In(self, kRealTypes), Value(dim), Value(keepDim),
                      Value(dtype, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Prod, PlanProd, In(self, kRealTypes), Value(dtype, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(ProdDim, PlanProdDim, In(self, kRealTypes), Value(dim), Value(keepDim),
                      Value(dtype, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Cumprod, PlanCumprod, In(input, kRealTypes), Value(dim, kIntegerTypes),
                      Value(dtype, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Trace, PlanTrace, In(self, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(LinalgVectorNorm, PlanVectorNorm, In(self, kFloatingTypes), Value(ord, kRealTypes),
                      Value(dims), Value(keepDims), Value(dtype, kFloatingTypes), Out(out))
FOOTHILL_CPU_OPERATOR(SoftmaxBackward, PlanSoftmaxBackward<false>, In(gradOutput, kFloatingTypes),
                      In(output, kFloatingTypes), Value(dim), Out(out))
FOOTHILL_CPU_OPERATOR(LogSoftmaxBackward, PlanSoftmaxBackward<true>, In(gradOutput, kFloatingTypes),
                      In(output, kFloatingTypes), Value(dim), Out(out))

}  // namespace foothill
