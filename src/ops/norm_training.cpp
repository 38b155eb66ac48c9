// What training adds to the norms: their gradients, and the norm over a batch.
#include "aclnnop/aclnn_batch_norm.h"
#include "aclnnop/aclnn_batch_norm_backward.h"
#include "aclnnop/aclnn_group_norm_backward.h"
#include "aclnnop/aclnn_layer_norm_backward.h"
#include "aclnnop/aclnn_rms_norm_grad.h"
#include "kernels/elementwise/ternary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using plain::ternary::Addcmul;

// What the gradient of `normalised * weight + bias` depends on. All have the input's rank.
struct Norm {
  // `axes` are those that the statistics were taken over.
  void StoreInputGradient(const std::optional<View>& weight, AxisMask axes, bool centres,
                          const View& out) const {
    const Term weighted = weight ? gradient * *weight : gradient;
    const Term lean = (weighted * values).Mean(axes);
    const Term centred = centres ? weighted - weighted.Mean(axes) : weighted;
    (centred.Apply<Addcmul>(values, lean, -1) * rstd).Store(out);
  }

  // `axes` are those that one weight serves.
  void StoreFactorGradients(AxisMask axes, const OptionalTensor& of_weight,
                            const OptionalTensor& of_bias) const {
    if (of_weight) (gradient * values).Sum(axes).Store(*of_weight);
    if (of_bias) gradient.Sum(axes).Store(*of_bias);
  }

  Term gradient;
  Term values;
  View rstd;
};

// One for each row, in whatever shape.
View Statistics(PlanBuilder& plan, const Tensor& given, const Shape& shape) {
  if (given.Count() != shape.Count()) RequireShape(given, shape);
  return plan.Reshaped(given, shape);
}

void PlanRmsNormBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& x, const Tensor& rstd,
                         const Tensor& gamma, const Tensor& of_x, const Tensor& of_gamma) {
  Require(EndsWith(x.shape, gamma.shape.Span()),
          "gamma has shape {}, but x has shape {}; expected one or more of its last lengths", gamma.shape,
          x.shape);
  for (const Tensor* like_x : {&gradient, &of_x}) RequireShape(*like_x, x.shape, x);
  RequireShape(of_gamma, gamma.shape, gamma);
  const AxisMask row = AxesFrom(x.rank() - gamma.rank());
  const View scale = Statistics(plan, rstd, Reduced(x.shape, row));
  const Norm norm{{plan, gradient}, Term(plan, x) * scale, scale};
  norm.StoreInputGradient(gamma, row, /*centres=*/false, of_x);
  norm.StoreFactorGradients(~row, of_gamma, std::nullopt);
}

void PlanLayerNormBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& input, Ints lengths,
                           const Tensor& mean, const Tensor& rstd, const OptionalTensor& weight,
                           const OptionalTensor& /*bias*/, Flags wanted, const OptionalTensor& input_out,
                           const OptionalTensor& weight_out, const OptionalTensor& bias_out) {
  Require(EndsWith(input.shape, lengths),
          "normalizedShape is {}, but input has shape {}; expected one or more of its last lengths", lengths,
          input.shape);
  const Shape factors = Shape().Then(lengths);
  RequireShape(gradient, input.shape, input);
  if (weight) RequireShape(*weight, factors);
  RequireOutputMask(wanted, 3);
  const OptionalTensor of_input = IfWanted(plan, wanted[0], "gradInputOut", input_out, input.shape);
  const OptionalTensor of_weight = IfWanted(plan, wanted[1], "gradWeightOut", weight_out, factors);
  const OptionalTensor of_bias = IfWanted(plan, wanted[2], "gradBiasOut", bias_out, factors);
  const AxisMask row = AxesFrom(input.rank() - factors.rank);
  const auto statistics = [&](const Tensor& given) {
    return input.Count() > 0 ? Statistics(plan, given, Reduced(input.shape, row)) : View(input);
  };
  const View scale = statistics(rstd);
  const Norm norm{{plan, gradient}, (Term(plan, input) - statistics(mean)) * scale, scale};
  if (of_input) norm.StoreInputGradient(weight, row, /*centres=*/true, *of_input);
  norm.StoreFactorGradients(~row, of_weight, of_bias);
}

void PlanGroupNormBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& input, const Tensor& mean,
                           const Tensor& rstd, const OptionalTensor& gamma, int64_t samples, int64_t channels,
                           int64_t area, int64_t groups, Flags wanted, const OptionalTensor& input_out,
                           const OptionalTensor& gamma_out, const OptionalTensor& beta_out) {
  const Shape grouped = GroupedShape(input, samples, channels, area, groups);
  const Shape factors = {1, {channels}};
  RequireShape(gradient, input.shape, input);
  if (gamma) RequireShape(*gamma, factors, input);
  RequireOutputMask(wanted, 3);
  const OptionalTensor of_input = IfWanted(plan, wanted[0], "gradInput", input_out, input.shape);
  const OptionalTensor of_gamma = IfWanted(plan, wanted[1], "gradGammaOut", gamma_out, factors);
  const OptionalTensor of_beta = IfWanted(plan, wanted[2], "gradBetaOut", beta_out, factors);
  const AxisMask group = AxesFrom(2);
  const AxisMask channel = OnlyAxis(0) | OnlyAxis(3);
  const View scale = Statistics(plan, rstd, Reduced(grouped, group));
  const View centre = Statistics(plan, mean, scale.shape);
  const Norm norm{Term(plan, gradient).Reshaped(grouped),
                  (Term(plan, input).Reshaped(grouped) - centre) * scale, scale};
  if (of_input)
    norm.StoreInputGradient(gamma ? Reshape(*gamma, Reduced(grouped, channel)) : std::nullopt, group,
                            /*centres=*/true, *of_input);
  norm.StoreFactorGradients(channel, of_gamma, of_beta);
}

constexpr AxisMask kAllButChannels = ~OnlyAxis(1);

// A tensor of shape [C], along the input's channels. A null one is `absent` throughout.
Term ByChannel(PlanBuilder& plan, const OptionalTensor& given, const Tensor& input, double absent) {
  const DType type = WorkingType(input.dtype);
  if (!given) return Term::Filled(plan, type, Reduced(input.shape, kAllButChannels), absent);
  RequireShape(*given, {1, {input.shape[1]}}, input);
  return {plan, Along(*given, 1, input.rank()), type};
}

Term InverseDeviation(const Term& variance, double epsilon) {
  return (variance + epsilon).Apply<plain::unary::Rsqrt>();
}

void PlanBatchNorm(PlanBuilder& plan, const Tensor& input, const OptionalTensor& weight,
                   const OptionalTensor& bias, const OptionalTensor& running_mean,
                   const OptionalTensor& running_variance, bool trains, double momentum, double epsilon,
                   const Tensor& out, const OptionalTensor& mean_out, const OptionalTensor& rstd_out) {
  const auto before = [&](const OptionalTensor& running) {
    return running ? OptionalTensor(plan.Before(*running)) : std::nullopt;
  };
  const OptionalTensor old_mean = before(running_mean);
  const OptionalTensor old_variance = before(running_variance);
  RequireRank(input, 2);
  RequireShape(out, input.shape, input);
  const Shape channels = {1, {input.shape[1]}};
  const OptionalTensor saved_mean = IfWanted(plan, trains, "saveMean", mean_out, channels);
  const OptionalTensor saved_rstd = IfWanted(plan, trains, "saveInvstd", rstd_out, channels);
  const Term usual_mean = ByChannel(plan, old_mean, input, 0);
  const Term usual_variance = ByChannel(plan, old_variance, input, 1);

  const Term x(plan, input);
  const auto count = static_cast<double>(LengthOver(input.shape, kAllButChannels));
  const Term mean = trains ? x.Mean(kAllButChannels) : usual_mean;
  const Term centred = x - mean;
  const Term variance =
      trains ? centred.Folded(kAllButChannels, {x.type(), Fold::Terms::kSquares, count}) : usual_variance;
  const Term rstd = InverseDeviation(variance, epsilon);
  const Term factor = rstd * ByChannel(plan, weight, input, 1);
  ByChannel(plan, bias, input, 0).ApplyInto<Addcmul>(out, centred, factor, 1);
  if (saved_mean) mean.Store(*saved_mean);
  if (saved_rstd) rstd.Store(*saved_rstd);
  if (!trains || count == 0) return;
  if (running_mean) usual_mean.Apply<plain::ternary::Lerp>(mean, momentum).Store(*running_mean);
  if (running_variance)
    usual_variance.Apply<plain::ternary::Lerp>(variance * (count / (count - 1)), momentum)
        .Store(*running_variance);
}

void PlanBatchNormBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& input,
                           const OptionalTensor& weight, const OptionalTensor& running_mean,
                           const OptionalTensor& running_variance, const OptionalTensor& saved_mean,
                           const OptionalTensor& saved_rstd, bool trains, double epsilon, Flags wanted,
                           const OptionalTensor& input_out, const OptionalTensor& weight_out,
                           const OptionalTensor& bias_out) {
  if (trains && !saved_mean) RefuseNull({"saveMean"});
  if (trains && !saved_rstd) RefuseNull({"saveInvstd"});
  RequireRank(input, 2);
  RequireShape(gradient, input.shape, input);
  RequireOutputMask(wanted, 3);
  const Shape channels = {1, {input.shape[1]}};
  const OptionalTensor of_input = IfWanted(plan, wanted[0], "gradInput", input_out, input.shape);
  const OptionalTensor of_weight = IfWanted(plan, wanted[1], "gradWeight", weight_out, channels);
  const OptionalTensor of_bias = IfWanted(plan, wanted[2], "gradBias", bias_out, channels);
  const Term mean = ByChannel(plan, trains ? saved_mean : running_mean, input, 0);
  const Term rstd = trains ? ByChannel(plan, saved_rstd, input, 1)
                           : InverseDeviation(ByChannel(plan, running_variance, input, 1), epsilon);
  const Term factor = rstd * ByChannel(plan, weight, input, 1);
  const Norm norm{{plan, gradient}, (Term(plan, input) - mean) * rstd, factor};
  if (of_input && trains) norm.StoreInputGradient(std::nullopt, kAllButChannels, /*centres=*/true, *of_input);
  if (of_input && !trains) (norm.gradient * factor).Store(*of_input);
  norm.StoreFactorGradients(kAllButChannels, of_weight, of_bias);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(BatchNorm, PlanBatchNorm, In(input, kFloatingTypes), OptionalIn(weight, kFloatingTypes),
                      OptionalIn(bias, kFloatingTypes), OptionalInOut(runningMean, kFloatingTypes),
                      OptionalInOut(runningVar, kFloatingTypes), Value(training), Value(momentum), Value(eps),
                      Out(output), OptionalOut(saveMean, kIfAskedFor), OptionalOut(saveInvstd, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(BatchNormBackward, PlanBatchNormBackward, In(gradOut, kFloatingTypes),
                      In(input, kFloatingTypes), OptionalIn(weight, kFloatingTypes),
                      OptionalIn(runningMean, kFloatingTypes), OptionalIn(runningVar, kFloatingTypes),
                      OptionalIn(saveMean, kFloatingTypes), OptionalIn(saveInvstd, kFloatingTypes),
                      Value(training), Value(eps), Value(outputMask), OptionalOut(gradInput, kIfAskedFor),
                      OptionalOut(gradWeight, kIfAskedFor), OptionalOut(gradBias, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(LayerNormBackward, PlanLayerNormBackward, In(gradOut, kFloatingTypes),
                      In(input, kFloatingTypes), Value(normalizedShape), In(mean, kFloatingTypes),
                      In(rstd, kFloatingTypes), OptionalIn(weightOptional, kFloatingTypes),
                      OptionalIn(biasOptional, kFloatingTypes), Value(outputMask),
                      OptionalOut(gradInputOut, kIfAskedFor), OptionalOut(gradWeightOut, kIfAskedFor),
                      OptionalOut(gradBiasOut, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(GroupNormBackward, PlanGroupNormBackward, In(gradOut, kFloatingTypes),
                      In(input, kFloatingTypes), In(mean, kFloatingTypes), In(rstd, kFloatingTypes),
                      OptionalIn(gamma, kFloatingTypes), Value(N), Value(C), Value(HxW), Value(group),
                      Value(outputMask), OptionalOut(gradInput, kIfAskedFor),
                      OptionalOut(gradGammaOut, kIfAskedFor), OptionalOut(gradBetaOut, kIfAskedFor))
FOOTHILL_CPU_OPERATOR(RmsNormGrad, PlanRmsNormBackward, In(dy, kFloatingTypes), In(x, kFloatingTypes),
                      In(rstd, kFloatingTypes), In(gamma, kFloatingTypes), Out(dxOut), Out(dgammaOut))

}  // namespace foothill
