// Arithmetic on two operands, of which either may be a scalar.
#include "aclnnop/aclnn_add.h"
#include "aclnnop/aclnn_add_v3.h"
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_floor_divide.h"
#include "aclnnop/aclnn_fmod_scalar.h"
#include "aclnnop/aclnn_fmod_tensor.h"
#include "aclnnop/aclnn_foreach_add_list_v2.h"
#include "aclnnop/aclnn_foreach_add_scalar_v2.h"
#include "aclnnop/aclnn_foreach_div_scalar_v2.h"
#include "aclnnop/aclnn_foreach_maximum_scalar_v2.h"
#include "aclnnop/aclnn_foreach_minimum_scalar_v2.h"
#include "aclnnop/aclnn_foreach_mul_scalar_v2.h"
#include "aclnnop/aclnn_foreach_pow_scalar_v2.h"
#include "aclnnop/aclnn_foreach_sub_list_v2.h"
#include "aclnnop/aclnn_foreach_sub_scalar_v2.h"
#include "aclnnop/aclnn_gcd.h"
#include "aclnnop/aclnn_ger.h"
#include "aclnnop/aclnn_maximum.h"
#include "aclnnop/aclnn_minimum.h"
#include "aclnnop/aclnn_mul.h"
#include "aclnnop/aclnn_pow.h"
#include "aclnnop/aclnn_pow_tensor_tensor.h"
#include "aclnnop/aclnn_remainder.h"
#include "aclnnop/aclnn_rsub.h"
#include "aclnnop/aclnn_sub.h"
#include "aclnnop/aclnn_sum.h"
#include "core/convert.h"
#include "core/view_algebra.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::binary;

constexpr TypeSet kQuotientTypes = kFloatingTypes | kComplexTypes;

void PlanAddWithoutAlpha(PlanBuilder& plan, const Tensor& self, TensorOrScalar other, const Tensor& out) {
  Elementwise<Add>(plan, self, other, Number(1), out);
}

void PlanSum(PlanBuilder& plan, const TensorList& tensors, const Tensor& out) {
  RequireMembers(tensors);
  const std::vector<TensorOrScalar> terms(tensors.members.begin(), tensors.members.end());
  const DType common = RequireCommonType(terms);
  RequireBroadcastShape(terms, out);
  if (terms.size() == 1) return plan.Copy(tensors.members[0], out);

  const DType type = kHalfTypes.Has(common) ? DType::kFloat : common;
  const View partial = terms.size() == 2 || out.dtype == type ? View(out) : plan.Temporary(type, out.shape);
  for (size_t i = 1; i < terms.size(); ++i) {
    AddElementwise(plan, kOperation<Add>,
                   {i == 1 ? terms[0] : partial, terms[i], Number(1), i + 1 < terms.size() ? partial : out},
                   type);
  }
}

void PlanGer(PlanBuilder& plan, const Tensor& self, const Tensor& vec2, const Tensor& out) {
  RequireRank(self, 1, 1);
  RequireRank(vec2, 1, 1);
  RequireShape(out, {2, {self.shape[0], vec2.shape[0]}});
  Elementwise<Multiply>(plan, Tensor{Unsqueeze(self, 1), self.name}, vec2, out);
}

void PlanDiv(PlanBuilder& plan, const Tensor& self, TensorOrScalar other, const Tensor& out) {
  PlanElementwise(plan, kOperation<Divide>, {self, other, out}, {.rounds_to_type = true});
}

void PlanDivMod(PlanBuilder& plan, const Tensor& self, TensorOrScalar other, int mode, const Tensor& out) {
  RequireChoice("mode", mode, 2, "0 (exact), 1 (toward zero) or 2 (downward)");
  if (mode == 0) return PlanDiv(plan, self, other, out);
  PlanElementwise(plan, mode == 1 ? kOperation<TruncDivide> : kOperation<FloorDivide>, {self, other, out});
}

void PlanDivModInPlace(PlanBuilder& plan, const Tensor& self, TensorOrScalar other, int mode) {
  if (mode == 0) RequireType(self.name, self.dtype, kFloatingTypes);
  InPlace(PlanDivMod)(plan, self, other, mode);
}

void PlanPowScalar(PlanBuilder& plan, const Tensor& self, const NamedScalar& exponent, const Tensor& out) {
  const DType type = RequireCommonType({self, exponent});
  const auto power = ValueAs<double>(exponent);
  if (kIntegerTypes.Has(type)) {
    Require(
        power >= 0 && ValueAs<double>(ConvertScalar(exponent, type)) == power,
        "exponent is {}, but the operator computes in {}; expected one that the type holds, and not negative",
        Scalar(exponent), type);
  }
  RequireShape(out, self.shape, self);
  if (power == 2) return AddElementwise(plan, kOperation<Multiply>, {self, self, out}, type);
  if (power == 3 && kFloatingTypes.Has(type))
    return AddElementwise(plan, kOperation<Cube>, {self, out}, type);
  // As in PyTorch, though the roots differ from the powers at -0 and at minus infinity.
  if (power == 0.5) return AddElementwise(plan, kOperation<plain::unary::Sqrt>, {self, out}, type);
  if (power == -0.5) return AddElementwise(plan, kOperation<plain::unary::Rsqrt>, {self, out}, type);
  Elementwise<Power>(plan, self, exponent, out);
}

void PlanSubtractWithoutAlpha(PlanBuilder& plan, const Tensor& self, TensorOrScalar other,
                              const Tensor& out) {
  Elementwise<Subtract>(plan, self, other, Number(1), out);
}

}  // namespace

void AddScaledSum(PlanBuilder& plan, const View& a, const View& b, int alpha, const View& out, DType type) {
  AddElementwise(plan, kOperation<Add>, {a, b, Number(alpha), out}, type);
}

void AddProduct(PlanBuilder& plan, const View& a, const View& b, const View& out, DType type) {
  AddElementwise(plan, kOperation<Multiply>, {a, b, out}, type);
}

FOOTHILL_OPERATOR(Add, Elementwise<Add>, In(self, kRealTypes), In(other, kRealTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Adds, Elementwise<Add>, In(self, kRealTypes), Value(other, kRealTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAdd, InPlace(Elementwise<Add>), InOut(selfRef, kRealTypes), In(other, kRealTypes),
                  Value(alpha, kRealTypes))
FOOTHILL_OPERATOR(InplaceAdds, InPlace(Elementwise<Add>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes), Value(alpha, kRealTypes))
FOOTHILL_OPERATOR(ForeachAddListV2, OverLists(Elementwise<Add>), In(x1, kRealTypes), In(x2, kRealTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ForeachAddScalarV2, OverLists(PlanAddWithoutAlpha), In(x, kRealTypes),
                  Value(scalar, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Sum, PlanSum, In(tensors, kRealTypes), Out(out))

FOOTHILL_OPERATOR(Sub, Elementwise<Subtract>, In(self, kNumberTypes), In(other, kNumberTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Subs, Elementwise<Subtract>, In(self, kNumberTypes), Value(other, kNumberTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSub, InPlace(Elementwise<Subtract>), InOut(selfRef, kNumberTypes),
                  In(other, kNumberTypes), Value(alpha, kRealTypes))
FOOTHILL_OPERATOR(InplaceSubs, InPlace(Elementwise<Subtract>), InOut(selfRef, kNumberTypes),
                  Value(other, kNumberTypes), Value(alpha, kRealTypes))
FOOTHILL_OPERATOR(Rsubs, Reversed(Elementwise<Subtract>), In(self, kNumberTypes), Value(other, kNumberTypes),
                  Value(alpha, kRealTypes), Out(out))

// llama.cpp declares the storage of a row of quantised scales without the row's offset.
FOOTHILL_OPERATOR(Mul, Elementwise<Multiply>, In(self, kRealTypes),
                  In(other, kRealTypes, {.storage_omits_offset = true}), Out(out))
FOOTHILL_OPERATOR(Muls, Elementwise<Multiply>, In(self, kRealTypes), Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceMul, InPlace(Elementwise<Multiply>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceMuls, InPlace(Elementwise<Multiply>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(ForeachMulScalarV2, OverLists(Elementwise<Multiply>), In(x, kRealTypes),
                  Value(scalar, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Ger, PlanGer, In(self, kRealTypes), In(vec2, kRealTypes), Out(out))

FOOTHILL_OPERATOR(Div, PlanDiv, In(self), In(other), Out(out))
FOOTHILL_OPERATOR(Divs, PlanDiv, In(self), Value(other), Out(out))
FOOTHILL_OPERATOR(InplaceDiv, InPlace(PlanDiv), InOut(selfRef, kQuotientTypes), In(other))
FOOTHILL_OPERATOR(InplaceDivs, InPlace(PlanDiv), InOut(selfRef, kQuotientTypes), Value(other))
FOOTHILL_OPERATOR(DivMod, PlanDivMod, In(self, kRealTypes), In(other, kRealTypes), Value(mode), Out(out))
FOOTHILL_OPERATOR(DivMods, PlanDivMod, In(self, kRealTypes), Value(other, kRealTypes), Value(mode), Out(out))
FOOTHILL_OPERATOR(InplaceDivMod, PlanDivModInPlace, InOut(selfRef, kRealTypes), In(other, kRealTypes),
                  Value(mode))
FOOTHILL_OPERATOR(InplaceDivMods, PlanDivModInPlace, InOut(selfRef, kRealTypes), Value(other, kRealTypes),
                  Value(mode))
FOOTHILL_OPERATOR(FloorDivide, Elementwise<FloorDivide>, In(self, kRealTypes), In(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(FloorDivides, Elementwise<FloorDivide>, In(self, kRealTypes), Value(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(RemainderTensorScalar, Elementwise<Remainder>, In(self, kRealTypes),
                  Value(other, kRealTypes), Out(out))

FOOTHILL_OPERATOR(PowTensorTensor, Elementwise<Power>, In(self, kRealTypes), In(exponent, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(InplacePowTensorTensor, InPlace(Elementwise<Power>), InOut(self, kRealTypes),
                  In(exponent, kRealTypes))
FOOTHILL_OPERATOR(PowScalarTensor, Elementwise<Power>, Value(self, kRealTypes), In(exponent, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(PowTensorScalar, PlanPowScalar, In(self, kRealTypes), Value(exponent, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplacePowTensorScalar, InPlace(PlanPowScalar), InOut(self, kRealTypes),
                  Value(exponent, kRealTypes))

FOOTHILL_OPERATOR(Maximum, Elementwise<Maximum>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Minimum, Elementwise<Minimum>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ForeachMaximumScalarV2, OverLists(Elementwise<Maximum>), In(x, kRealTypes),
                  Value(scalar, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ForeachMinimumScalarV2, OverLists(Elementwise<Minimum>), In(x, kRealTypes),
                  Value(scalar, kRealTypes), Out(out))

FOOTHILL_OPERATOR(AddV3, Elementwise<Add>, Value(self, kRealTypes), In(other, kRealTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Rsub, Reversed(Elementwise<Subtract>), In(self, kNumberTypes), In(other, kNumberTypes),
                  Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ForeachSubListV2, OverLists(Elementwise<Subtract>), In(x1, kNumberTypes),
                  In(x2, kNumberTypes), Value(alpha, kRealTypes), Out(out))
FOOTHILL_OPERATOR(ForeachSubScalarV2, OverLists(PlanSubtractWithoutAlpha), In(x, kNumberTypes),
                  Value(scalar, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(ForeachDivScalarV2, OverLists(PlanDiv), In(x, kRealTypes), Value(scalar, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(ForeachPowScalarV2, OverLists(PlanPowScalar), In(x, kRealTypes), Value(scalar, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(InplaceFloorDivide, InPlace(Elementwise<FloorDivide>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceFloorDivides, InPlace(Elementwise<FloorDivide>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(RemainderTensorTensor, Elementwise<Remainder>, In(self, kRealTypes), In(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(RemainderScalarTensor, Elementwise<Remainder>, Value(self, kRealTypes),
                  In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceRemainderTensorTensor, InPlace(Elementwise<Remainder>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceRemainderTensorScalar, InPlace(Elementwise<Remainder>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(FmodTensor, Elementwise<Fmod>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(FmodScalar, Elementwise<Fmod>, In(self, kRealTypes), Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceFmodTensor, InPlace(Elementwise<Fmod>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceFmodScalar, InPlace(Elementwise<Fmod>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(Gcd, Elementwise<Gcd>, In(self, kIntegerTypes), In(other, kIntegerTypes), Out(out))

}  // namespace foothill
