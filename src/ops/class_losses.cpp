// Losses whose targets are the numbers of classes, and their gradients.
#include <cmath>
#include <numeric>
#include "aclnnop/aclnn_ctc_loss.h"
#include "aclnnop/aclnn_ctc_loss_backward.h"
#include "aclnnop/aclnn_nll_loss.h"
#include "aclnnop/aclnn_nll_loss2d.h"
#include "aclnnop/aclnn_nll_loss2d_backward.h"
#include "aclnnop/aclnn_nll_loss_backward.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

enum Reduction { kNone, kMean, kSum };

// The targets of a negative log likelihood. Each term has self's shape, but with 1 along the classes.
struct Targets {
  static Targets Of(PlanBuilder& plan, const Tensor& self, bool is_image, const Tensor& target,
                    const Tensor& weight, int64_t reduction, int64_t ignored) {
    is_image ? RequireRank(self, 4, 4) : RequireRank(self, 1, 2);
    const int axis = self.rank() > 1 ? 1 : 0;
    if (self.rank() > 1 || target.Count() != 1) RequireShape(target, self.shape.Without(axis), self);
    RequireShape(weight, {1, {self.shape[axis]}}, self);
    RequireChoice("reduction", reduction, kSum, "0 (none), 1 (mean) or 2 (sum)");
    const Term labels = Term(plan, target).Reshaped(self.shape.With(axis, 1));
    const Term counts = Differs(labels, ignored);
    const Term classes = labels.Where(counts, 0);
    return {axis, counts, classes,
            Term(plan, weight, WorkingType(self.dtype)).Taken(0, classes).Where(counts, 0)};
  }

  int axis;
  Term counts;  // False if it is ignored.
  Term classes;
  Term weights;
};

template <bool kIsImage>
void PlanLikelihood(PlanBuilder& plan, const Tensor& self, const Tensor& target, const Tensor& weight,
                    int64_t reduction, int64_t ignored, const Tensor& out, const Tensor& total_weight) {
  const auto [axis, counts, classes, weights] =
      Targets::Of(plan, self, kIsImage, target, weight, reduction, ignored);
  RequireShape(out, reduction == kNone ? self.shape.Without(axis) : Shape());
  RequireShape(total_weight, {});
  const Term losses = (Term(plan, self).Gathered(axis, classes) * weights * -1).Where(counts, 0);
  const Term total = weights.Sum(kAllAxes);
  (reduction == kNone  ? losses
   : reduction == kSum ? losses.Sum(kAllAxes)
                       : losses.Sum(kAllAxes) / total)
      .Store(out);
  total.Store(total_weight);
}

template <bool kIsImage>
void PlanLikelihoodBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                            const Tensor& target, const Tensor& weight, int64_t reduction, int64_t ignored,
                            const Tensor& total_weight, const Tensor& out) {
  const auto [axis, counts, classes, weights] =
      Targets::Of(plan, self, kIsImage, target, weight, reduction, ignored);
  reduction == kNone&& self.rank() > 1 ? RequireShape(gradient, target.shape, target)
                                       : RequireOneElement(gradient);
  RequireOneElement(total_weight);
  RequireShape(out, self.shape, self);
  Term slopes = weights * plan.Reshaped(gradient, reduction == kNone ? classes.shape : Shape()) * -1;
  if (reduction == kMean) slopes = slopes / *Reshape(total_weight, {});
  slopes = slopes.Where(counts, 0);
  AddFill(plan, out, Number(0));
  AddPut(plan, slopes, classes, out, axis, Reduce::kReplace);
}

// The arguments that CtcLoss shares with its gradient.
struct Ctc {
  void RequireSound(const Tensor& losses, const Tensor& log_alpha) const {
    RequireRank(log_probabilities, 3, 3);
    RequireRank(targets, 1, 2);
    const Shape& shape = log_probabilities.shape;
    Require(0 <= blank && blank < shape[2], "blank is {}, but logProbs has {} classes", blank, shape[2]);
    const auto are_lengths = [&](Ints list, int64_t most) {
      return std::ssize(list) == shape[1] &&
             std::ranges::all_of(list, [&](int64_t n) { return 0 <= n && n <= most; });
    };
    Require(are_lengths(times, shape[0]),
            "inputLengths is {}, but logProbs has shape {}; expected {} numbers from 0 to {}", times, shape,
            shape[1], shape[0]);
    RequireAddressableLengths(targets);
    const bool fits = are_lengths(lengths, targets.shape[targets.rank() - 1]) &&
                      (targets.rank() == 2 ? targets.shape[0] == shape[1]
                                           : std::accumulate(lengths.begin(), lengths.end(), int64_t{0},
                                                             SumOfLengths) <= targets.Count());
    Require(fits, "targetLengths is {}, but targets has shape {}; expected {} lengths that it has room for",
            lengths, targets.shape, shape[1]);
    RequireShape(losses, {1, {shape[1]}}, log_probabilities);
    const int64_t states = lengths.empty() ? 0 : 2 * std::ranges::max(lengths) + 1;
    RequireShape(
        log_alpha,
        {3, {shape[1], shape[0], log_alpha.rank() == 3 ? std::max(states, log_alpha.shape[2]) : states}});
  }

  // The results are DOUBLE. What lies beyond a sample's lengths is not written.
  void AddSamples(PlanBuilder& plan, const View& losses, const View& log_alpha,
                  const std::optional<View>& gradient) const {
    const View all = plan.Converted(log_probabilities, DType::kDouble);
    const View labels = plan.Converted(targets, DType::kInt64);
    for (int64_t sample = 0, first = 0; sample < std::ssize(times); first += lengths[sample++]) {
      const View loss = Select(losses, 0, sample);
      if (times[sample] == 0) {
        AddFill(plan, loss, RealNumber(lengths[sample] == 0 ? 0 : INFINITY));
        continue;
      }
      plan.Add<CtcKernel>(Slice(Select(all, 1, sample), 0, 0, times[sample]),
                          labels.rank() == 2 ? Slice(Select(labels, 0, sample), 0, 0, lengths[sample])
                                             : Slice(labels, 0, first, lengths[sample]),
                          blank, Select(log_alpha, 0, sample), loss,
                          gradient ? std::optional<Strided>(Select(*gradient, 1, sample)) : std::nullopt);
    }
  }

  const Tensor& log_probabilities;
  const Tensor& targets;
  Ints times;
  Ints lengths;
  int64_t blank;
};

void PlanCtc(PlanBuilder& plan, const Tensor& log_probabilities, const Tensor& targets, Ints times,
             Ints lengths, int64_t blank, bool /*zeroes_infinity*/, const Tensor& out,
             const Tensor& log_alpha) {
  const Ctc ctc{log_probabilities, targets, times, lengths, blank};
  ctc.RequireSound(out, log_alpha);
  const Term losses = Term::Filled(plan, DType::kDouble, out.shape, 0);
  const Term alphas = Term::Filled(plan, DType::kDouble, log_alpha.shape, -INFINITY);
  ctc.AddSamples(plan, losses, alphas, std::nullopt);
  losses.Store(out);
  alphas.Store(log_alpha);
}

// The forward pass is repeated, because its results may have been rounded to a half type.
void PlanCtcBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& log_probabilities,
                     const Tensor& targets, Ints times, Ints lengths, const Tensor& given_losses,
                     const Tensor& log_alpha, int64_t blank, bool zeroes_infinity, const Tensor& out) {
  const Ctc ctc{log_probabilities, targets, times, lengths, blank};
  ctc.RequireSound(given_losses, log_alpha);
  RequireShape(gradient, given_losses.shape, given_losses);
  RequireShape(out, log_probabilities.shape, log_probabilities);
  if (out.Count() == 0) return;
  const Term losses = Term::Filled(plan, DType::kDouble, {2, {gradient.Count(), 1}}, 0);
  const Term slopes = Term::Filled(plan, DType::kDouble, out.shape, 0);
  ctc.AddSamples(plan, losses,
                 Broadcast(plan.Temporary(DType::kDouble, log_alpha.shape.From(1)), log_alpha.shape), slopes);
  const Term scaled = slopes * Unsqueeze(gradient, 1);
  (zeroes_infinity ? scaled.Where(Differs(losses, INFINITY), 0) : scaled).Store(out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(NLLLoss, PlanLikelihood<false>, In(self, kFloatingTypes), In(target, kIntegerTypes),
                      In(weight, kFloatingTypes), Value(reduction), Value(ignoreIndex), Out(out),
                      Out(totalWeightOut))
FOOTHILL_CPU_OPERATOR(NLLLossBackward, PlanLikelihoodBackward<false>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kIntegerTypes), In(weight, kFloatingTypes),
                      Value(reduction), Value(ignoreIndex), In(totalWeight, kFloatingTypes), Out(out))
FOOTHILL_CPU_OPERATOR(NLLLoss2d, PlanLikelihood<true>, In(self, kFloatingTypes), In(target, kIntegerTypes),
                      In(weight, kFloatingTypes), Value(reduction), Value(ignoreIndex), Out(out),
                      Out(totalWeightOut))
FOOTHILL_CPU_OPERATOR(NLLLoss2dBackward, PlanLikelihoodBackward<true>, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kIntegerTypes), In(weight, kFloatingTypes),
                      Value(reduction), Value(ignoreIndex), In(totalWeight, kFloatingTypes), Out(out))
FOOTHILL_CPU_OPERATOR(CtcLoss, PlanCtc, In(logProbs, kFloatingTypes), In(targets, kIndexTypes),
                      Value(inputLengths), Value(targetlengths), Value(blank), Value(zeroInfinity),
                      Out(negLogLikelihoodOut), Out(logAlphaOut))
FOOTHILL_CPU_OPERATOR(CtcLossBackward, PlanCtcBackward, In(gradOut, kFloatingTypes),
                      In(logProbs, kFloatingTypes), In(targets, kIndexTypes), Value(inputLengths),
                      Value(targetLengths), In(negLogLikelihood, kFloatingTypes),
                      In(logAlpha, kFloatingTypes), Value(blank), Value(zeroInfinity), Out(out))

}  // namespace foothill
