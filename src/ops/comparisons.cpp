// Comparisons, and logic.
#include <cmath>
#include "aclnnop/aclnn_bitwise_and_scalar.h"
#include "aclnnop/aclnn_bitwise_and_tensor.h"
#include "aclnnop/aclnn_bitwise_not.h"
#include "aclnnop/aclnn_bitwise_or_scalar.h"
#include "aclnnop/aclnn_bitwise_or_tensor.h"
#include "aclnnop/aclnn_bitwise_xor_scalar.h"
#include "aclnnop/aclnn_bitwise_xor_tensor.h"
#include "aclnnop/aclnn_eq_scalar.h"
#include "aclnnop/aclnn_eq_tensor.h"
#include "aclnnop/aclnn_equal.h"
#include "aclnnop/aclnn_ge_scalar.h"
#include "aclnnop/aclnn_ge_tensor.h"
#include "aclnnop/aclnn_gt_scalar.h"
#include "aclnnop/aclnn_gt_tensor.h"
#include "aclnnop/aclnn_is_inf.h"
#include "aclnnop/aclnn_isclose.h"
#include "aclnnop/aclnn_isfinite.h"
#include "aclnnop/aclnn_isneginf.h"
#include "aclnnop/aclnn_isposinf.h"
#include "aclnnop/aclnn_le_scalar.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_left_shift.h"
#include "aclnnop/aclnn_logical_and.h"
#include "aclnnop/aclnn_logical_not.h"
#include "aclnnop/aclnn_logical_or.h"
#include "aclnnop/aclnn_logical_xor.h"
#include "aclnnop/aclnn_lt_scalar.h"
#include "aclnnop/aclnn_lt_tensor.h"
#include "aclnnop/aclnn_ne_scalar.h"
#include "aclnnop/aclnn_ne_tensor.h"
#include "aclnnop/aclnn_right_shift.h"
#include "aclnnop/aclnn_signbit.h"
#include "core/promotion.h"
#include "core/view_algebra.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::comparisons;

void PlanLogicalNot(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  Elementwise<Equal>(plan, self, Scalar::Of(DType::kBool, false), out);
}

void PlanBitwiseNot(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  self.dtype == DType::kBool ? PlanLogicalNot(plan, self, out) : Elementwise<BitwiseNot>(plan, self, out);
}

void PlanIsClose(PlanBuilder& plan, const Tensor& self, const Tensor& other, double rtol, double atol,
                 bool equal_nan, const Tensor& out) {
  Require(rtol >= 0 && atol >= 0, "rtol is {} and atol is {}; expected numbers that are not negative", rtol,
          atol);
  // FLOAT would take two large integers for one.
  if (rtol == 0 && atol == 0 && kIntegralTypes.Has(CommonType(self, other).value_or(DType::kFloat)))
    return Elementwise<Equal>(plan, self, other, out);
  Elementwise<IsClose>(plan, self, other, RealNumber(rtol), RealNumber(atol), Number(equal_nan ? 1 : 0), out);
}

// All the elements are equal if those that differ most are.
void PlanAllEqual(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  constexpr Shape kOne = {1, {1}};
  RequireShape(out, kOne);
  const DType type = RequireCommonType({self, other});
  if (self.shape != other.shape || self.Count() == 0)
    return AddFill(plan, out, Number(self.shape == other.shape ? 1 : 0));

  const View differs = plan.Temporary(DType::kBool, {1, {self.Count()}});
  const View place = plan.Temporary(DType::kInt64, kOne);
  const View any_differs = plan.Temporary(DType::kBool, kOne);
  AddElementwise(plan, kOperation<NotEqual>, {self, other, *Reshape(differs, self.shape)}, type);
  plan.Add<ArgMaxKernel>(differs, place, 0);
  plan.Add<GatherKernel>(differs, place, any_differs, 0);
  AddEquals(plan, any_differs, Number(0), out, DType::kBool);
}

template <int kSign>
void PlanIsInfinity(PlanBuilder& plan, const Tensor& self, const Tensor& out) {
  Elementwise<Equal>(plan, self, RealNumber(kSign * INFINITY), out);
}

// Each side is true or false as it stands, before any conversion could make it 0.
template <class Op>
void PlanLogic(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  const DType type = self.dtype == other.dtype ? ComputedAs(self.dtype) : DType::kDouble;
  PlanElementwise(plan, kOperation<Op>, {self, other, out}, {.type = type});
}

}  // namespace

void AddEquals(PlanBuilder& plan, TensorOrScalar a, TensorOrScalar b, const View& out, DType type) {
  AddElementwise(plan, kOperation<Equal>, {a, b, out}, type);
}

FOOTHILL_OPERATOR(EqTensor, Elementwise<Equal>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(EqScalar, Elementwise<Equal>, In(self, kRealTypes), Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceEqTensor, InPlace(Elementwise<Equal>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(NeTensor, Elementwise<NotEqual>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(NeScalar, Elementwise<NotEqual>, In(self, kRealTypes), Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(LtTensor, Elementwise<Less>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(LtScalar, Elementwise<Less>, In(self, kRealTypes), Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(LeTensor, Elementwise<LessOrEqual>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(LeScalar, Elementwise<LessOrEqual>, In(self, kRealTypes), Value(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(GtTensor, Reversed(Elementwise<Less>), In(self, kRealTypes), In(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(GtScalar, Reversed(Elementwise<Less>), In(self, kRealTypes), Value(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(InplaceGtScalar, InPlace(Reversed(Elementwise<Less>)), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(GeTensor, Reversed(Elementwise<LessOrEqual>), In(self, kRealTypes), In(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(GeScalar, Reversed(Elementwise<LessOrEqual>), In(self, kRealTypes),
                  Value(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(IsFinite, Elementwise<IsFinite>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(IsClose, PlanIsClose, In(self, kRealTypes), In(other, kRealTypes), Value(rtol), Value(atol),
                  Value(equalNan), Out(out))
FOOTHILL_OPERATOR(Equal, PlanAllEqual, In(self, kRealTypes), In(other, kRealTypes), Out(out))

FOOTHILL_OPERATOR(LogicalNot, PlanLogicalNot, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLogicalNot, InPlace(PlanLogicalNot), InOut(selfRef, kRealTypes))
FOOTHILL_OPERATOR(BitwiseNot, PlanBitwiseNot, In(self, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(BitwiseAndTensor, Elementwise<BitwiseAnd>, In(self, kIntegralTypes),
                  In(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(BitwiseAndScalar, Elementwise<BitwiseAnd>, In(self, kIntegralTypes),
                  Value(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(BitwiseOrTensor, Elementwise<BitwiseOr>, In(self, kIntegralTypes),
                  In(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(BitwiseOrScalar, Elementwise<BitwiseOr>, In(self, kIntegralTypes),
                  Value(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(InplaceBitwiseAndTensor, InPlace(Elementwise<BitwiseAnd>), InOut(selfRef, kIntegralTypes),
                  In(other, kIntegralTypes))
FOOTHILL_OPERATOR(InplaceBitwiseAndScalar, InPlace(Elementwise<BitwiseAnd>), InOut(selfRef, kIntegralTypes),
                  Value(other, kIntegralTypes))
FOOTHILL_OPERATOR(BitwiseXorTensor, Elementwise<BitwiseXor>, In(self, kIntegralTypes),
                  In(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(BitwiseXorScalar, Elementwise<BitwiseXor>, In(self, kIntegralTypes),
                  Value(other, kIntegralTypes), Out(out))
FOOTHILL_OPERATOR(InplaceBitwiseXorTensor, InPlace(Elementwise<BitwiseXor>), InOut(selfRef, kIntegralTypes),
                  In(other, kIntegralTypes))
FOOTHILL_OPERATOR(InplaceBitwiseXorScalar, InPlace(Elementwise<BitwiseXor>), InOut(selfRef, kIntegralTypes),
                  Value(other, kIntegralTypes))
FOOTHILL_OPERATOR(LeftShift, Elementwise<ShiftLeft>, In(self, kIntegerTypes), In(shiftBits, kIntegerTypes),
                  Out(out))
FOOTHILL_OPERATOR(LeftShifts, Elementwise<ShiftLeft>, In(self, kIntegerTypes),
                  Value(shiftBits, kIntegerTypes), Out(out))
FOOTHILL_OPERATOR(RightShift, Elementwise<ShiftRight>, In(input, kIntegerTypes), In(shiftBits, kIntegerTypes),
                  Out(out))
FOOTHILL_OPERATOR(LogicalAnd, PlanLogic<LogicalAnd>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLogicalAnd, InPlace(PlanLogic<LogicalAnd>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(LogicalOr, PlanLogic<LogicalOr>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLogicalOr, InPlace(PlanLogic<LogicalOr>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(LogicalXor, PlanLogic<LogicalXor>, In(self, kRealTypes), In(other, kRealTypes), Out(out))

FOOTHILL_OPERATOR(InplaceEqScalar, InPlace(Elementwise<Equal>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceNeTensor, InPlace(Elementwise<NotEqual>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceNeScalar, InPlace(Elementwise<NotEqual>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceLtTensor, InPlace(Elementwise<Less>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceLtScalar, InPlace(Elementwise<Less>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceLeTensor, InPlace(Elementwise<LessOrEqual>), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceLeScalar, InPlace(Elementwise<LessOrEqual>), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceGtTensor, InPlace(Reversed(Elementwise<Less>)), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceGeTensor, InPlace(Reversed(Elementwise<LessOrEqual>)), InOut(selfRef, kRealTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(InplaceGeScalar, InPlace(Reversed(Elementwise<LessOrEqual>)), InOut(selfRef, kRealTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(IsInf, Elementwise<IsInfinite>, In(x, kRealTypes), Out(out))
FOOTHILL_OPERATOR(IsPosInf, PlanIsInfinity<1>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(IsNegInf, PlanIsInfinity<-1>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Signbit, Elementwise<HasSignBit>, In(self, kRealTypes), Out(out))

}  // namespace foothill
