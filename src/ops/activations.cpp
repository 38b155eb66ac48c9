// Activations and gates.
#include "aclnnop/aclnn_celu.h"
#include "aclnnop/aclnn_elu.h"
#include "aclnnop/aclnn_geglu.h"
#include "aclnnop/aclnn_gelu.h"
#include "aclnnop/aclnn_gelu_v2.h"
#include "aclnnop/aclnn_glu.h"
#include "aclnnop/aclnn_glu_backward.h"
#include "aclnnop/aclnn_hardshrink.h"
#include "aclnnop/aclnn_hardsigmoid.h"
#include "aclnnop/aclnn_hardswish.h"
#include "aclnnop/aclnn_leaky_relu.h"
#include "aclnnop/aclnn_logsigmoid.h"
#include "aclnnop/aclnn_mish.h"
#include "aclnnop/aclnn_prelu.h"
#include "aclnnop/aclnn_prelu_backward.h"
#include "aclnnop/aclnn_relu.h"
#include "aclnnop/aclnn_sigmoid.h"
#include "aclnnop/aclnn_silu.h"
#include "aclnnop/aclnn_softplus.h"
#include "aclnnop/aclnn_softshrink.h"
#include "aclnnop/aclnn_swi_glu.h"
#include "aclnnop/aclnn_tanh.h"
#include "aclnnop/aclnn_threshold.h"
#include "aclnnop/aclnn_threshold_backward.h"
#include "core/convert.h"
#include "core/view_algebra.h"
#include "kernels/elementwise/activations-inl.h"
#include "kernels/elementwise/gradients-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"

namespace foothill {
namespace {

using namespace plain::activations;
using plain::gradients::GluGradient;
using plain::gradients::LeakyGradient;
using plain::gradients::ShrinkGradient;

bool IsTanhForm(int64_t approximate) {
  RequireChoice("approximate", approximate, 1, "0 (the erf form) or 1 (the tanh form)");
  return approximate == 1;
}

void PlanGelu(PlanBuilder& plan, const Tensor& x, int64_t approximate, const Tensor& y) {
  PlanElementwise(plan, IsTanhForm(approximate) ? kOperation<GeluTanh> : kOperation<GeluErf>, {x, y});
}

// As in PyTorch, integer tensors truncate the two scalars.
void PlanKeepAbove(PlanBuilder& plan, const Tensor& kept, const Tensor& x, const Scalar& threshold,
                   const Scalar& value, const Tensor& out) {
  const DType type = ComputedAs(RequireCommonType({kept, x}));
  Elementwise<Threshold>(plan, kept, x, ConvertScalar(threshold, type), ConvertScalar(value, type), out);
}

void PlanThreshold(PlanBuilder& plan, const Tensor& self, const Scalar& threshold, const Scalar& value,
                   const Tensor& out) {
  RequireShape(out, self.shape, self);
  PlanKeepAbove(plan, self, self, threshold, value, out);
}

void PlanThresholdBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                           const Scalar& threshold, const Tensor& out) {
  PlanKeepAbove(plan, gradient, self, threshold, Number(0), out);
}

// A gate's input, cut in two along `dim`. Each output has the shape of a half.
Two<View> Halves(const Tensor& x, int64_t dim, std::initializer_list<const Tensor*> outputs) {
  const int axis = Axis(dim, x);
  const int64_t half = x.shape[axis] / 2;
  Require(x.shape[axis] % 2 == 0, "{} has shape {} and dim is {}; expected an even length along it", x.name,
          x.shape, dim);
  for (const Tensor* out : outputs) RequireShape(*out, x.shape.With(axis, half), x);
  return {Slice(x, axis, 0, half), Slice(x, axis, half, half)};
}

void PlanSwiGlu(PlanBuilder& plan, const Tensor& x, int64_t dim, const Tensor& out) {
  const auto [left, right] = Halves(x, dim, {&out});
  AddElementwise(plan, kOperation<SwiGlu>, {left, right, out}, x.dtype);
}

void PlanGeGluV3(PlanBuilder& plan, const Tensor& self, int64_t dim, int64_t approximate, bool activate_left,
                 const Tensor& out, const Tensor& activated) {
  auto [gate, other] = Halves(self, dim, {&out, &activated});
  if (!activate_left) std::swap(gate, other);
  AddElementwise(plan, IsTanhForm(approximate) ? kOperation<GeGlu<GeluTanh>> : kOperation<GeGlu<GeluErf>>,
                 {gate, other, out, activated}, self.dtype);
}

void PlanGeGlu(PlanBuilder& plan, const Tensor& self, int64_t dim, int64_t approximate, const Tensor& out,
               const Tensor& activated) {
  PlanGeGluV3(plan, self, dim, approximate, /*activate_left=*/false, out, activated);
}

void PlanGlu(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& out) {
  const auto [x, gate] = Halves(self, dim, {&out});
  AddElementwise(plan, kOperation<Glu>, {x, gate, out}, self.dtype);
}

void PlanGluBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, int64_t dim,
                     const Tensor& out) {
  const auto [x, gate] = Halves(self, dim, {&gradient});
  RequireShape(out, self.shape, self);
  const auto [of_x, of_gate] = Halves(out, dim, {});
  AddElementwise(plan, kOperation<GluGradient>, {gradient, x, gate, of_x, of_gate}, ComputedAs(self.dtype));
}

void PlanCelu(PlanBuilder& plan, const Tensor& self, const Scalar& alpha, const Tensor& out) {
  Require(ValueAs<double>(alpha) != 0, "alpha is 0; expected another number");
  Elementwise<Elu>(plan, self, alpha, Number(1), RealNumber(1 / ValueAs<double>(alpha)), out);
}

void PlanHardshrink(PlanBuilder& plan, const Tensor& self, const Scalar& limit, const Tensor& out) {
  RequireShape(out, self.shape, self);
  Elementwise<ShrinkGradient>(plan, self, self, limit, out);
}

void PlanSoftshrink(PlanBuilder& plan, const Tensor& self, const Scalar& limit, const Tensor& out) {
  Require(ValueAs<double>(limit) >= 0, "lambd is {}; expected 0 or more", limit);
  Elementwise<Softshrink>(plan, self, limit, out);
}

// The gradient needs no buffer.
void PlanLogSigmoidForward(PlanBuilder& plan, const Tensor& self, const Tensor& out,
                           const OptionalTensor& /*buffer*/) {
  Elementwise<LogSigmoid>(plan, self, out);
}

// One for all, or one for each channel, in a shape that broadcasts to self's.
View Slopes(PlanBuilder& plan, const Tensor& weight, const Tensor& self) {
  Require(weight.Count() == 1 || (self.rank() > 1 && weight.Count() == self.shape[1]),
          "weight has shape {}, but self has shape {}; expected one element, or one for each channel",
          weight.shape, self.shape);
  return Along(plan.Reshaped(weight, {1, {weight.Count()}}), 1, self.rank());
}

void PlanPrelu(PlanBuilder& plan, const Tensor& self, const Tensor& weight, const Tensor& out) {
  RequireShape(out, self.shape, self);
  Term(plan, self).ApplyInto<LeakyGradient>(out, self, Slopes(plan, weight, self));
}

void PlanPreluBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& weight,
                       const Tensor& of_self, const Tensor& of_weight) {
  for (const Tensor* other : {&gradient, &of_self}) RequireShape(*other, self.shape, self);
  RequireShape(of_weight, weight.shape, weight);
  const View slopes = Slopes(plan, weight, self);
  const Term x(plan, self);
  (x * gradient).Where(x <= 0, 0).Sum(weight.Count() == 1 ? kAllAxes : ~OnlyAxis(1)).Store(of_weight);
  x.Like(gradient).ApplyInto<LeakyGradient>(of_self, self, slopes);
}

}  // namespace

FOOTHILL_OPERATOR(Tanh, Elementwise<Tanh>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceTanh, InPlace(Elementwise<Tanh>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Sigmoid, Elementwise<Sigmoid>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSigmoid, InPlace(Elementwise<Sigmoid>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Silu, Elementwise<Silu>, In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(Gelu, Elementwise<GeluTanh>, In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(GeluV2, PlanGelu, In(x, kFloatingTypes), Value(approximate), Out(y))
FOOTHILL_OPERATOR(Softplus, Elementwise<Softplus>, In(self, kFloatingTypes), Value(beta, kRealTypes),
                  Value(threshold, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Elu, Elementwise<Elu>, In(self, kFloatingTypes), Value(alpha, kRealTypes),
                  Value(scale, kRealTypes), Value(inputScale, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceElu, InPlace(Elementwise<Elu>), InOut(selfRef, kFloatingTypes),
                  Value(alpha, kRealTypes), Value(scale, kRealTypes), Value(inputScale, kRealTypes))
FOOTHILL_OPERATOR(Relu, Elementwise<Relu>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(InplaceRelu, InPlace(Elementwise<Relu>), InOut(selfRef, kNumberTypes))
FOOTHILL_OPERATOR(LeakyRelu, Elementwise<LeakyRelu>, In(self, kFloatingTypes),
                  Value(negativeSlope, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLeakyRelu, InPlace(Elementwise<LeakyRelu>), InOut(selfRef, kFloatingTypes),
                  Value(negativeSlope, kRealTypes))
FOOTHILL_OPERATOR(Threshold, PlanThreshold, In(self, kNumberTypes), Value(threshold, kRealTypes),
                  Value(value, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceThreshold, InPlace(PlanThreshold), InOut(selfRef, kNumberTypes),
                  Value(threshold, kRealTypes), Value(value, kRealTypes))
FOOTHILL_OPERATOR(Hardsigmoid, Elementwise<Hardsigmoid>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceHardsigmoid, InPlace(Elementwise<Hardsigmoid>), InOut(self, kFloatingTypes))
FOOTHILL_OPERATOR(Hardswish, Elementwise<Hardswish>, In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(InplaceHardswish, InPlace(Elementwise<Hardswish>), InOut(self, kFloatingTypes))

FOOTHILL_OPERATOR(SwiGlu, PlanSwiGlu, In(x, kFloatingTypes), Value(dim), Out(out))
FOOTHILL_OPERATOR(GeGlu, PlanGeGlu, In(self, kFloatingTypes), Value(dim), Value(approximate), Out(out),
                  Out(outGelu))
FOOTHILL_OPERATOR(GeGluV3, PlanGeGluV3, In(self, kFloatingTypes), Value(dim), Value(approximate),
                  Value(activateLeft), Out(out), Out(outGelu))

FOOTHILL_OPERATOR(ThresholdBackward, PlanThresholdBackward, In(gradOutput, kNumberTypes),
                  In(self, kNumberTypes), Value(threshold, kRealTypes), Out(out))

FOOTHILL_OPERATOR(Celu, PlanCelu, In(self, kFloatingTypes), Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceCelu, InPlace(PlanCelu), InOut(selfRef, kFloatingTypes), Value(alpha, kRealTypes))
FOOTHILL_OPERATOR(Mish, Elementwise<Mish>, In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(InplaceMish, InPlace(Elementwise<Mish>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(LogSigmoid, Elementwise<LogSigmoid>, In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(LogSigmoidForward, PlanLogSigmoidForward, In(self, kFloatingTypes), Out(out),
                  OptionalOut(buffer, kIfAskedFor))
FOOTHILL_OPERATOR(Hardshrink, PlanHardshrink, In(self, kFloatingTypes), Value(lambd, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Softshrink, PlanSoftshrink, In(self, kFloatingTypes), Value(lambd, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Prelu, PlanPrelu, In(self, kFloatingTypes), In(weight, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(Glu, PlanGlu, In(self, kFloatingTypes), Value(dim), Out(out))
FOOTHILL_OPERATOR(GluBackward, PlanGluBackward, In(gradOut, kFloatingTypes), In(self, kFloatingTypes),
                  Value(dim), Out(out))
FOOTHILL_CPU_OPERATOR(PreluBackward, PlanPreluBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(weight, kFloatingTypes), Out(gradInput), Out(gradWeight))

}  // namespace foothill
