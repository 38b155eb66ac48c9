// One step of an optimiser, and the scaling of gradients for training in FLOAT16.
#include "aclnnop/aclnn_amp_update_scale.h"
#include "aclnnop/aclnn_apply_adam_w_v2.h"
#include "aclnnop/aclnn_foreach_non_finite_check_and_unscale.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using plain::comparisons::IsFinite;

void PlanAdamW(PlanBuilder& plan, const Tensor& weights, const Tensor& first, const Tensor& second,
               const OptionalTensor& peak, const Tensor& gradient, const Tensor& steps, float rate,
               float beta1, float beta2, float decay, float epsilon, bool keeps_peak, bool maximises) {
  if (keeps_peak && !peak) RefuseNull({"maxGradNormOptionalRef"});
  for (const Tensor* updated : {&weights, &first, &second}) plan.CountAsRead(plan.Before(*updated));
  if (keeps_peak) plan.CountAsRead(plan.Before(*peak));
  for (const Tensor* other : {&first, &second, &gradient, keeps_peak ? &*peak : &second})
    RequireShape(*other, weights.shape, weights);
  RequireOneElement(steps);
  if (weights.Count() == 0) return;

  plan.Add<AdamKernel>(WorkingType(weights.dtype), weights, first, second,
                       keeps_peak ? std::optional<Strided>(*peak) : std::nullopt, gradient,
                       plan.Copied(steps, DType::kDouble),
                       AdamKernel::Settings{rate, beta1, beta2, decay, epsilon, maximises});
}

void PlanUnscale(PlanBuilder& plan, const TensorList& gradients, const Tensor& found, const Tensor& factor) {
  const Tensor found_before = plan.Before(found);
  std::vector<Tensor> scaled;
  scaled.reserve(gradients.size());
  for (const Tensor& gradient : gradients.members) scaled.push_back(plan.Before(gradient));
  RequireOneElement(found);
  RequireOneElement(factor);
  const Term flag = Term(plan, plan.Copied(*Reshape(found_before, {}), DType::kFloat));
  for (int i = 0; i < gradients.size(); ++i) {
    const PlanBuilder::Scope scope(plan);
    const Term gradient(plan, scaled[i]);
    const Term finite = gradient.Apply<IsFinite>().As(DType::kInt64).Sum(kAllAxes).Reshaped({});
    flag.Where(Equals(finite, gradient.Count()), 1).Store(flag);
    gradient.ApplyInto<plain::binary::Multiply>(gradients.members[i], *Reshape(factor, {}));
  }
  flag.Store(found);
}

void PlanUpdateScale(PlanBuilder& plan, const Tensor& old_scale, const Tensor& old_streak,
                     const Tensor& found, double growth, double backoff, int64_t interval,
                     const Tensor& scale_out, const Tensor& streak_out) {
  for (const Tensor* input : {&old_scale, &old_streak, &found}) RequireOneElement(*input);
  RequireShape(scale_out, old_scale.shape, old_scale);
  RequireShape(streak_out, old_streak.shape, old_streak);
  const Term scale(plan, old_scale);
  const Term is_clean = Equals(Term(plan, found), 0);
  const Term streak = Term(plan, old_streak) + 1;
  const Term grown = scale * growth;
  const Term kept = grown.Where(grown.Apply<IsFinite>() & Equals(streak, interval), scale);
  const Term next_streak = streak.Where(Differs(streak, interval) & is_clean, 0);
  kept.Where(is_clean, scale * backoff).Store(scale_out);
  next_streak.Store(streak_out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(ApplyAdamWV2, PlanAdamW, InOut(varRef, kFloatingTypes), InOut(mRef, kFloatingTypes),
                      InOut(vRef, kFloatingTypes), OptionalInOut(maxGradNormOptionalRef, kFloatingTypes),
                      In(grad, kFloatingTypes), In(step, kNumberTypes), Value(lr), Value(beta1), Value(beta2),
                      Value(weightDecay), Value(eps), Value(amsgrad), Value(maximize))
FOOTHILL_CPU_OPERATOR(ForeachNonFiniteCheckAndUnscale, PlanUnscale, InOut(scaledGrads, kFloatingTypes),
                      InOut(foundInf, kFloatingTypes), In(invScale, kFloatingTypes))
FOOTHILL_CPU_OPERATOR(AmpUpdateScale, PlanUpdateScale, In(currentScale, kFloatingTypes),
                      In(growthTracker, kIntegerTypes), In(foundInf, kFloatingTypes), Value(growthFactor),
                      Value(backoffFactor), Value(growthInterval), Out(updatedScale),
                      Out(updatedGrowthTracker))

}  // namespace foothill
