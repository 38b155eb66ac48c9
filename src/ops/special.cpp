// The less common mathematical functions.
#include <cmath>
#include <numbers>
#include "aclnnop/aclnn_acos.h"
#include "aclnnop/aclnn_acosh.h"
#include "aclnnop/aclnn_asin.h"
#include "aclnnop/aclnn_asinh.h"
#include "aclnnop/aclnn_atan.h"
#include "aclnnop/aclnn_atan2.h"
#include "aclnnop/aclnn_atanh.h"
#include "aclnnop/aclnn_cosh.h"
#include "aclnnop/aclnn_erf.h"
#include "aclnnop/aclnn_erfc.h"
#include "aclnnop/aclnn_erfinv.h"
#include "aclnnop/aclnn_exp2.h"
#include "aclnnop/aclnn_expm1.h"
#include "aclnnop/aclnn_log10.h"
#include "aclnnop/aclnn_log1p.h"
#include "aclnnop/aclnn_log2.h"
#include "aclnnop/aclnn_logaddexp.h"
#include "aclnnop/aclnn_logaddexp2.h"
#include "aclnnop/aclnn_logit.h"
#include "aclnnop/aclnn_sinc.h"
#include "aclnnop/aclnn_sinh.h"
#include "aclnnop/aclnn_tan.h"
#include "aclnnop/aclnn_x_log_y_scalar_other.h"
#include "aclnnop/aclnn_x_log_y_scalar_self.h"
#include "aclnnop/aclnn_x_log_y_tensor.h"
#include "kernels/elementwise/special-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

using namespace plain::special;

void PlanLogit(PlanBuilder& plan, const Tensor& input, double eps, const Tensor& out) {
  Elementwise<Logit>(plan, input, RealNumber(eps < 0 ? -INFINITY : eps), out);
}

template <bool kInBaseTwo>
void PlanLogAddExp(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  Elementwise<LogAddExp>(plan, self, other, RealNumber(kInBaseTwo ? std::numbers::ln2 : 1), out);
}

}  // namespace

FOOTHILL_OPERATOR(Tan, Elementwise<Tan>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceTan, InPlace(Elementwise<Tan>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Asin, Elementwise<Asin>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAsin, InPlace(Elementwise<Asin>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Acos, Elementwise<Acos>, In(input, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAcos, InPlace(Elementwise<Acos>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(Atan, Elementwise<Atan>, In(input, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAtan, InPlace(Elementwise<Atan>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(Sinh, Elementwise<Sinh>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSinh, InPlace(Elementwise<Sinh>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Cosh, Elementwise<Cosh>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceCosh, InPlace(Elementwise<Cosh>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Asinh, Elementwise<Asinh>, In(input, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAsinh, InPlace(Elementwise<Asinh>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(Acosh, Elementwise<Acosh>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAcosh, InPlace(Elementwise<Acosh>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Atanh, Elementwise<Atanh>, In(input, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAtanh, InPlace(Elementwise<Atanh>), InOut(inputRef, kFloatingTypes))
FOOTHILL_OPERATOR(Exp2, Elementwise<Exp2>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceExp2, InPlace(Elementwise<Exp2>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Expm1, Elementwise<Expm1>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceExpm1, InPlace(Elementwise<Expm1>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Log2, Elementwise<Log2>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLog2, InPlace(Elementwise<Log2>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Log10, Elementwise<Log10>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLog10, InPlace(Elementwise<Log10>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Log1p, Elementwise<Log1p>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceLog1p, InPlace(Elementwise<Log1p>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Erf, Elementwise<Erf>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceErf, InPlace(Elementwise<Erf>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Erfc, Elementwise<Erfc>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceErfc, InPlace(Elementwise<Erfc>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Erfinv, Elementwise<Erfinv>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceErfinv, InPlace(Elementwise<Erfinv>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Sinc, Elementwise<Sinc>, In(self, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceSinc, InPlace(Elementwise<Sinc>), InOut(selfRef, kFloatingTypes))
FOOTHILL_OPERATOR(Atan2, Elementwise<Atan2>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(InplaceAtan2, InPlace(Elementwise<Atan2>), InOut(selfRef, kFloatingTypes),
                  In(other, kRealTypes))
FOOTHILL_OPERATOR(Logit, PlanLogit, In(input, kFloatingTypes), Value(eps), Out(out))
FOOTHILL_OPERATOR(XLogYTensor, Elementwise<XLogY>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(XLogYScalarOther, Elementwise<XLogY>, In(self, kRealTypes), Value(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(XLogYScalarSelf, Elementwise<XLogY>, Value(self, kRealTypes), In(other, kRealTypes),
                  Out(out))
FOOTHILL_OPERATOR(InplaceXLogYScalarOther, InPlace(Elementwise<XLogY>), InOut(selfRef, kFloatingTypes),
                  Value(other, kRealTypes))
FOOTHILL_OPERATOR(LogAddExp, PlanLogAddExp<false>, In(self, kRealTypes), In(other, kRealTypes), Out(out))
FOOTHILL_OPERATOR(LogAddExp2, PlanLogAddExp<true>, In(self, kRealTypes), In(other, kRealTypes), Out(out))

}  // namespace foothill
