// Arithmetic on one tensor.
#include "aclnnop/aclnn_abs.h"
#include "aclnnop/aclnn_ceil.h"
#include "aclnnop/aclnn_cos.h"
#include "aclnnop/aclnn_exp.h"
#include "aclnnop/aclnn_log.h"
#include "aclnnop/aclnn_neg.h"
#include "aclnnop/aclnn_reciprocal.h"
#include "aclnnop/aclnn_rsqrt.h"
#include "aclnnop/aclnn_sign.h"
#include "aclnnop/aclnn_sin.h"
#include "aclnnop/aclnn_sqrt.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::unary;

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

}  // namespace foothill
