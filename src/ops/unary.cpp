// Arithmetic on one tensor.
#include <cmath>
#include "aclnnop/aclnn_abs.h"
#include "aclnnop/aclnn_ceil.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_floor.h"
#include "aclnnop/aclnn_frac.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_nan_to_num.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_reciprocal.h"
#include "aclnnop/aclnn_round.h"
#include "aclnnop/aclnn_rsqrt.h"
#include "aclnnop/aclnn_sign.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "aclnnop/aclnn_trunc.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::unary;

void PlanRoundDecimals(PlanBuilder& plan, const Tensor& self, int64_t decimals, const Tensor& out) {
  if (decimals == 0) return Elementwise<Round>(plan, self, out);
  RequireType(self.name, self.dtype, kFloatingTypes);
  const Scalar power = RealNumber(std::pow(10, std::abs(static_cast<double>(decimals))));
  Elementwise<RoundScaled>(plan, self, decimals > 0 ? power : Number(1), decimals > 0 ? Number(1) : power,
                           out);
}

void PlanNanToNumber(PlanBuilder& plan, const Tensor& self, float nan, float highest, float lowest,
                     const Tensor& out) {
  RequireShape(out, self.shape, self);
  if (self.dtype == DType::kBool) return Elementwise<Abs>(plan, self, out);  // Any true byte becomes 1.
  if (kIntegralTypes.Has(self.dtype)) return Elementwise<Identity>(plan, self, out);
  Elementwise<NanToNumber>(plan, self, RealNumber(nan), RealNumber(highest), RealNumber(lowest), out);
}

}  // namespace

void AddFill(PlanBuilder& plan, const View& out, const Scalar& value) {
  AddElementwise(plan, kOperation<Identity>, {value, out}, out.dtype);
}

FOOTHILL_OPERATOR(Abs, Elementwise<Abs>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Neg, Elementwise<Negate>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(InplaceNeg, InPlace(Elementwise<Negate>), InOut(selfRef, kNumberTypes))
FOOTHILL_OPERATOR(Sign, Elementwise<Sign>, In(self, kRealTypes), Out(result))
FOOTHILL_OPERATOR(Ceil, Elementwise<Ceil>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(Reciprocal, Elementwise<Reciprocal>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Sqrt, Elementwise<Sqrt>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSqrt, InPlace(Elementwise<Sqrt>), InOut(self, kFloatingTypes))
FOOTHILL_OPERATOR(Rsqrt, Elementwise<Rsqrt>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(Exp, Elementwise<Exp>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceExp, InPlace(Elementwise<Exp>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Log, Elementwise<Log>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLog, InPlace(Elementwise<Log>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Sin, Elementwise<Sin>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSin, InPlace(Elementwise<Sin>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Cos, Elementwise<Cos>, In(input, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceCos, InPlace(Elementwise<Cos>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(InplaceReciprocal, InPlace(Elementwise<Reciprocal>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(InplaceRsqrt, InPlace(Elementwise<Rsqrt>), InOut(selfRef, kFloatingTypes))

FOOTHILL_OPERATOR(InplaceCeil, InPlace(Elementwise<Ceil>), InOut(selfRef, kNumberTypes))
FOOTHILL_OPERATOR(Floor, Elementwise<Floor>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(InplaceFloor, InPlace(Elementwise<Floor>), InOut(selfRef, kNumberTypes))
FOOTHILL_OPERATOR(Trunc, Elementwise<Trunc>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(Round, Elementwise<Round>, In(self, kNumberTypes), Out(out))
FOOTHILL_OPERATOR(RoundDecimals, PlanRoundDecimals, In(self, kNumberTypes), Value(decimals), Out(out))
FOOTHILL_OPERATOR(InplaceRoundDecimals, InPlace(PlanRoundDecimals), InOut(selfRef, kNumberTypes),
                  Value(decimals))
FOOTHILL_OPERATOR(Frac, Elementwise<Fraction>, In(input, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(InplaceFrac, InPlace(Elementwise<Fraction>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(NanToNum, PlanNanToNumber, In(self, kRealTypes), Value(nan), Value(posinf), Value(neginf),
                  Out(out))
FOOTHILL_OPERATOR(InplaceNanToNum, InPlace(PlanNanToNumber), InOut(selfRef, kRealTypes), Value(nan),
                  Value(posinf), Value(neginf))

}  // namespace foothill
