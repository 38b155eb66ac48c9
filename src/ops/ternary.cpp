// Choosing, clamping, and arithmetic on three operands.
#include "aclnnop/aclnn_addcdiv.h"
#include "aclnnop/aclnn_addcmul.h"
#include "aclnnop/aclnn_clamp.h"
#include "aclnnop/aclnn_foreach_addcdiv_scalar_v2.h"
#include "aclnnop/aclnn_foreach_addcmul_scalar_v2.h"
#include "aclnnop/aclnn_hardtanh.h"
#include "aclnnop/aclnn_lerp_scalar.h"
#include "aclnnop/aclnn_lerp_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "aclnnop/aclnn_masked_fill_tensor.h"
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

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): it is the planner's argument.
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

void PlanMaskedFillWithTensor(PlanBuilder& plan, const Tensor& self, const Tensor& mask, const Tensor& value,
                              const Tensor& out) {
  RequireBroadcastsTo(mask, self);
  RequireOneElement(value);
  AddWhere(plan, mask, *Reshape(value, {}), self, out, self.dtype);
}

void PlanHardtanh(PlanBuilder& plan, const Tensor& self, const NamedScalar& low, const NamedScalar& high,
                  const Tensor& out) {
  Elementwise<ClampHighWins>(plan, self, Bound(low, self), Bound(high, self), out);
}

}  // namespace

void AddWhere(PlanBuilder& plan, const View& condition, TensorOrScalar a, TensorOrScalar b, const View& out,
              DType type) {
  AddElementwise(plan, kOperation<Where>, {condition, a, b, out}, type);
}

FOOTHILL_OPERATOR(SWhere, Elementwise<Where>, In(condition, kConditionTypes), In(self), In(other), Out(out))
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

FOOTHILL_OPERATOR(Lerps, Elementwise<Lerp>, In(self, kFloatingTypes), In(end, kFloatingTypes),
                  Value(weight, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Lerp, Elementwise<Lerp>, In(self, kFloatingTypes), In(end, kFloatingTypes),
                  In(weight, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLerp, InPlace(Elementwise<Lerp>), InOut(selfRef, kFloatingTypes),
                  In(end, kFloatingTypes), In(weight, kFloatingTypes))
FOOTHILL_OPERATOR(Addcmul, Elementwise<Addcmul>, In(self, kNumberTypes), In(tensor1, kNumberTypes),
                  In(tensor2, kNumberTypes), Value(value, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAddcmul, InPlace(Elementwise<Addcmul>), InOut(selfRef, kNumberTypes),
                  In(tensor1, kNumberTypes), In(tensor2, kNumberTypes), Value(value, kRealTypes))
FOOTHILL_OPERATOR(ForeachAddcdivScalarV2, OverLists(Elementwise<Addcdiv>), In(x1, kRealTypes),
                  In(x2, kRealTypes), In(x3, kRealTypes), Value(scalar, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Hardtanh, PlanHardtanh, In(self, kRealTypes), Value(clipValueMin, kRealTypes),
                  Value(clipValueMax, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceHardtanh, InPlace(PlanHardtanh), InOut(selfRef, kRealTypes),
                  Value(clipValueMin, kRealTypes), Value(clipValueMax, kRealTypes))
FOOTHILL_OPERATOR(InplaceMaskedFillTensor, InPlace(PlanMaskedFillWithTensor), InOut(selfRef),
                  In(mask, {DType::kBool}), In(value))

}  // namespace foothill
