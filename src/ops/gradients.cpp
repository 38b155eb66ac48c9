// The gradients of activations.
#include <cmath>
#include "aclnnop/aclnn_elu_backward.h"
#include "aclnnop/aclnn_gelu_backward.h"
#include "aclnnop/aclnn_gelu_backward_v2.h"
#include "aclnnop/aclnn_hardshrink_backward.h"
#include "aclnnop/aclnn_hardsigmoid_backward.h"
#include "aclnnop/aclnn_hardswish_backward.h"
#include "aclnnop/aclnn_hardswish_backward_v2.h"
#include "aclnnop/aclnn_hardtanh_backward.h"
#include "aclnnop/aclnn_leaky_relu_backward.h"
#include "aclnnop/aclnn_logit_grad.h"
#include "aclnnop/aclnn_logsigmoid_backward.h"
#include "aclnnop/aclnn_mish_backward.h"
#include "aclnnop/aclnn_sigmoid_backward.h"
#include "aclnnop/aclnn_silu_backward.h"
#include "aclnnop/aclnn_softplus_backward.h"
#include "aclnnop/aclnn_softshrink_backward.h"
#include "aclnnop/aclnn_tanh_backward.h"
#include "core/convert.h"
#include "kernels/elementwise/gradients-inl.h"
#include "ops/framework/elementwise.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

using namespace plain::gradients;

void PlanGeluBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, std::string_view form,
                      const Tensor& out) {
  Require(form == "none" || form == "tanh", "approximate is {}; expected none or tanh",
          Kind<const char*>::Describe(form));
  PlanElementwise(plan, form == "tanh" ? kOperation<GeluTanhGradient> : kOperation<GeluErfGradient>,
                  {gradient, self, out});
}

void PlanEluBackward(PlanBuilder& plan, const Tensor& gradient, const Scalar& alpha, const Scalar& scale,
                     const Scalar& input_scale, bool is_result, const Tensor& x, const Tensor& out) {
  PlanElementwise(plan, is_result ? kOperation<EluGradientOfResult> : kOperation<EluGradient>,
                  {gradient, x, alpha, scale, input_scale, out});
}

void PlanLeakyReluBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Scalar& slope,
                           bool is_result, const Tensor& out) {
  Require(
      !is_result || ValueAs<double>(slope) >= 0,
      "negativeSlope is {}, so the result does not tell the input's sign; expected selfIsResult to be false",
      slope);
  Elementwise<LeakyGradient>(plan, gradient, self, slope, out);
}

template <bool kCurvesAtCorners>
void PlanHardswishBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& out) {
  const double inside = RequireCommonType({gradient, self}) == DType::kDouble ? std::nextafter(3.0, 0.0)
                                                                              : std::nextafter(3.0F, 0.0F);
  Elementwise<HardswishGradient>(plan, gradient, self, RealNumber(kCurvesAtCorners ? 3 : inside), out);
}

void PlanLogSigmoidBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                            const OptionalTensor& /*buffer*/, const Tensor& out) {
  Elementwise<LogSigmoidGradient>(plan, gradient, self, out);
}

void PlanLogitBackward(PlanBuilder& plan, const Tensor& x, const Tensor& gradient, double eps,
                       const Tensor& out) {
  Elementwise<LogitGradient>(plan, gradient, x, RealNumber(std::max(eps, 0.0)), RealNumber(eps < 0 ? NAN : 0),
                             out);
}

}  // namespace

FOOTHILL_OPERATOR(TanhBackward, Elementwise<TanhGradient>, In(gradOutput, kFloatingTypes),
                  In(output, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(SiluBackward, Elementwise<SiluGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(GeluBackward, Elementwise<GeluTanhGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(GeluBackwardV2, PlanGeluBackward, In(gradOutput, kFloatingTypes), In(self, kFloatingTypes),
                  Value(approximate), Out(gradInput))
FOOTHILL_OPERATOR(SigmoidBackward, Elementwise<SigmoidGradient>, In(gradOutput, kFloatingTypes),
                  In(output, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(LeakyReluBackward, PlanLeakyReluBackward, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Value(negativeSlope, kRealTypes), Value(selfIsResult), Out(out))
FOOTHILL_OPERATOR(EluBackward, PlanEluBackward, In(gradOutput, kFloatingTypes), Value(alpha, kRealTypes),
                  Value(scale, kRealTypes), Value(inputScale, kRealTypes), Value(isResult),
                  In(selfOrResult, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(HardtanhBackward, Elementwise<HardtanhGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Value(min, kRealTypes), Value(max, kRealTypes), Out(out))
FOOTHILL_OPERATOR(HardsigmoidBackward, Elementwise<HardsigmoidGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(HardswishBackward, PlanHardswishBackward<true>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(HardswishBackwardV2, PlanHardswishBackward<false>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(out))
FOOTHILL_OPERATOR(HardshrinkBackward, Elementwise<ShrinkGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Value(lambd, kRealTypes), Out(gradInput))
FOOTHILL_OPERATOR(SoftshrinkBackward, Elementwise<ShrinkGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Value(lambda, kRealTypes), Out(gradInput))
FOOTHILL_OPERATOR(SoftplusBackward, Elementwise<SoftplusGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Value(beta, kRealTypes), Value(threshold, kRealTypes),
                  Out(gradInput))
FOOTHILL_OPERATOR(MishBackward, Elementwise<MishGradient>, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), Out(gradInput))
FOOTHILL_OPERATOR(LogSigmoidBackward, PlanLogSigmoidBackward, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), OptionalIn(buffer), Out(gradInput))
FOOTHILL_OPERATOR(LogitGrad, PlanLogitBackward, In(x, kFloatingTypes), In(dy, kFloatingTypes), Value(eps),
                  Out(out))

}  // namespace foothill
