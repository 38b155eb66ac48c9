// Choosing, clamping, and arithmetic on three operands.
#include "aclnnop/aclnn_addcdiv.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_foreach_addcmul_scalar_v2.h"
#include "aclnnop/aclnn_lerp_scalar.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_mse_loss_backward.h"
#include "aclnnop/aclnn_s_where.h"
#include "core/convert.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/ternary-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::ternary;
using plain::binary::Maximum;
using plain::binary::Minimum;

void PlanMaskedFill(PlanBuilder& plan, const Tensor& self, const Tensor& mask, const NamedScalar& value,
                    const Tensor& out) {
  RequireBroadcastsTo(mask, self);
  AddWhere(plan, mask, ValueFor(self, value), self, out, self.dtype);
}

const Tensor& Bound(const Tensor& bound, const Tensor& /*self*/) { return bound; }

// An integer bound that the common type cannot hold becomes the nearest that it can, rather than wrap.
NamedScalar Bound(const NamedScalar& bound, const Tensor& self) {
  if (!kIntegralTypes.Has(self.dtype) || !kIntegerTypes.Has(bound.dtype)) return bound;
  const DType type = RequireCommonType({self, bound});
  const auto value = ValueAs<double>(bound);
  if (ValueAs<double>(ConvertScalar(bound, type)) == value) return bound;
  return {ConvertScalar(RealNumber(value), type), bound.name};
}

template <class Op>
constexpr auto PlanOneBound = [](PlanBuilder& plan, const Tensor& self, const auto& bound,
                                 const Tensor& out) { Elementwise<Op>(plan, self, Bound(bound, self), out); };

template <class Op>
constexpr auto PlanClamp =
    [](PlanBuilder& plan, const Tensor& self, const auto& low, const auto& high, const Tensor& out) {
      if (low && high) return Elementwise<Op>(plan, self, Bound(*low, self), Bound(*high, self), out);
      if (low) return PlanOneBound<Maximum>(plan, self, *low, out);
      if (high) return PlanOneBound<Minimum>(plan, self, *high, out);
      RequireShape(out, self.shape, self);
      Elementwise<Maximum>(plan, self, self, out);
    };

void PlanMseLossBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& target,
                         int64_t reduction, const Tensor& out) {
  RequireChoice("reduction", reduction, 2, "0 (none), 1 (mean) or 2 (sum)");
  const double scale = reduction == 1 ? 2 / static_cast<double>(self.Count()) : 2;
  Elementwise<ScaledDifference>(plan, gradient, self, target, RealNumber(scale), out);
}

}  // namespace

void AddWhere(PlanBuilder& plan, const View& condition, TensorOrScalar a, TensorOrScalar b, const View& out,
              DType type) {
  AddElementwise(plan, kOperation<Where>, {condition, a, b, out}, type);
}

FOOTHILL_OPERATOR(SWhere, Elementwise<Where>, In(condition, {DType::kBool, DType::kUint8}), In(self),
                  In(other), Out(out))
FOOTHILL_OPERATOR(InplaceMaskedFillScalar, InPlace(PlanMaskedFill), InOut(selfRef), In(mask, {DType::kBool}),
                  Value(value))

FOOTHILL_OPERATOR(Clamp, PlanClamp<ClampLowWins>, In(self, kRealTypes),
                  OptionalValue(clipValueMin, kRealTypes), OptionalValue(clipValueMax, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ClampTensor, PlanClamp<ClampHighWins>, In(self, kRealTypes),
                  OptionalIn(clipValueMin, kRealTypes), OptionalIn(clipValueMax, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ClampMin, PlanOneBound<Maximum>, In(self, kRealTypes), Value(clipValueMin, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(ClampMinTensor, PlanOneBound<Maximum>, In(self, kRealTypes), In(clipValueMin, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(InplaceClampMinTensor, InPlace(PlanOneBound<Maximum>), InOut(selfRef, kRealTypes),
                  In(clipValueMin, kRealTypes))
FOOTHILL_OPERATOR(ClampMax, PlanOneBound<Minimum>, In(self, kRealTypes), Value(clipValueMax, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(ClampMaxTensor, PlanOneBound<Minimum>, In(self, kRealTypes), In(max, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceClampMax, InPlace(PlanOneBound<Minimum>), InOut(selfRef, kRealTypes),
                  Value(clipValueMax, kRealTypes))
FOOTHILL_OPERATOR(InplaceClampMaxTensor, InPlace(PlanOneBound<Minimum>), InOut(selfRef, kRealTypes),
                  In(max, kRealTypes))

FOOTHILL_OPERATOR(InplaceLerps, InPlace(Elementwise<Lerp>), InOut(selfRef, kFloatingTypes),
                  In(end, kFloatingTypes), Value(weight, kRealTypes))
FOOTHILL_OPERATOR(Addcdiv, Elementwise<Addcdiv>, In(self, kRealTypes), In(tensor1, kRealTypes),
                  In(tensor2, kRealTypes), Value(value, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAddcdiv, InPlace(Elementwise<Addcdiv>), InOut(selfRef, kFloatingTypes),
                  In(tensor1, kRealTypes), In(tensor2, kRealTypes), Value(value, kRealTypes))
FOOTHILL_OPERATOR(ForeachAddcmulScalarV2, OverLists(Elementwise<Addcmul>), In(x1, kNumberTypes),
                  In(x2, kNumberTypes), In(x3, kNumberTypes), Value(scalar, kRealTypes), Out(out))
FOOTHILL_OPERATOR(MseLossBackward, PlanMseLossBackward, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction), Out(out))

}  // namespace foothill
