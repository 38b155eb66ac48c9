// Losses that compare each prediction with its target, and their gradients.
#include "aclnnop/aclnn_binary_cross_entropy.h"
#include "aclnnop/aclnn_binary_cross_entropy_backward.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits.h"
#include "aclnnop/aclnn_binary_cross_entropy_with_logits_backward.h"
#include "aclnnop/aclnn_kl_div.h"
#include "aclnnop/aclnn_kl_div_backward.h"
#include "aclnnop/aclnn_kl_div_target_backward.h"
#include "aclnnop/aclnn_l1_loss.h"
#include "aclnnop/aclnn_l1_loss_backward.h"
#include "aclnnop/aclnn_mse_loss.h"
#include "aclnnop/aclnn_mse_loss_backward.h"
#include "aclnnop/aclnn_smooth_l1_loss.h"
#include "aclnnop/aclnn_smooth_l1_loss_backward.h"
#include "aclnnop/aclnn_soft_margin_loss.h"
#include "aclnnop/aclnn_soft_margin_loss_backward.h"
#include "kernels/elementwise/losses-inl.h"
#include "kernels/elementwise/special-inl.h"
#include "kernels/elementwise/ternary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::losses;
using plain::unary::Exp;

// The predictions, broadcast to the shape that they share with their targets.
class Loss {
 public:
  enum Reduction { kNone, kMean, kSum, kBatchMean };

  Loss(PlanBuilder& plan, const Tensor& self, const Tensor& target, int64_t reduction, Reduction last = kSum)
      : x(plan, Broadcast(self, CommonShape(self, target))), reduction_(reduction) {
    RequireChoice(
        "reduction", reduction, last,
        last == kSum ? "0 (none), 1 (mean) or 2 (sum)" : "0 (none), 1 (mean), 2 (sum) or 3 (batch mean)");
  }

  Term Weighted(const Term& term, const OptionalTensor& weight) const {
    return weight ? term * Fitting(*weight) : term;
  }
  Quantity Or(const OptionalTensor& tensor, int absent) const {
    return tensor ? Quantity(Fitting(*tensor)) : absent;
  }

  void Store(const Term& losses, const Tensor& out) const {
    RequireShape(out, reduction_ == kNone ? x.shape : Shape());
    const Term all = losses.Like(Broadcast(losses, x.shape));
    (reduction_ == kNone ? all : all.Folded(kAllAxes, {.type = x.type(), .divisor = Divisor()})).Store(out);
  }

  void StoreGradient(const Tensor& gradient, const Term& slopes, const Tensor& out) const {
    RequireShape(out, x.shape);
    slopes.ApplyInto<plain::ternary::ScaledProduct>(out, Fitting(gradient), 1, 1 / Divisor());
  }

  const Term x;

 private:
  static Shape CommonShape(const Tensor& self, const Tensor& target) {
    const std::optional<Shape> shape = BroadcastShapes(self.shape, target.shape);
    Require(shape.has_value(),
            "self has shape {} and target has shape {}; expected shapes that broadcast together", self.shape,
            target.shape);
    return *shape;
  }

  const View& Fitting(const Tensor& tensor) const {
    RequireBroadcastsTo(tensor, {x, {"self"}});
    return tensor;
  }

  double Divisor() const {
    return static_cast<double>(reduction_ == kMean ? x.Count() : reduction_ == kBatchMean ? x.shape[0] : 1);
  }

  int64_t reduction_;
};

template <class Op>
void PlanLoss(PlanBuilder& plan, const Tensor& self, const Tensor& target, int64_t reduction,
              const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.Store(loss.x.Apply<Op>(target), out);
}

void PlanMseLossBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& target,
                         int64_t reduction, const Tensor& out) {
  RequireChoice("reduction", reduction, 2, "0 (none), 1 (mean) or 2 (sum)");
  const double scale = reduction == 1 ? 2 / static_cast<double>(self.Count()) : 2;
  Elementwise<plain::ternary::ScaledDifference>(plan, gradient, self, target, RealNumber(scale), out);
}

void PlanSoftMarginBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                            const Tensor& target, int64_t reduction, const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.StoreGradient(gradient, loss.x.Apply<SoftMarginSlope>(target), out);
}

float Beta(float beta) {
  Require(beta >= 0, "beta is {}; expected 0 or more", beta);
  return beta;
}

void PlanSmoothL1(PlanBuilder& plan, const Tensor& self, const Tensor& target, int64_t reduction, float beta,
                  const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.Store(loss.x.Apply<SmoothError>(target, Beta(beta)), out);
}

void PlanSmoothL1Backward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& target,
                          int64_t reduction, float beta, const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.StoreGradient(gradient, loss.x.Apply<SmoothErrorSlope>(target, Beta(beta)), out);
}

void PlanL1(PlanBuilder& plan, const Tensor& self, const Tensor& target, int64_t reduction,
            const Tensor& out) {
  PlanSmoothL1(plan, self, target, reduction, 0, out);
}

void PlanL1Backward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& target,
                    int64_t reduction, const Tensor& out) {
  PlanSmoothL1Backward(plan, gradient, self, target, reduction, 0, out);
}

void PlanEntropy(PlanBuilder& plan, const Tensor& self, const Tensor& target, const OptionalTensor& weight,
                 int64_t reduction, const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.Store(loss.Weighted(loss.x.Apply<BinaryEntropy>(target), weight), out);
}

void PlanEntropyBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self, const Tensor& target,
                         const OptionalTensor& weight, int64_t reduction, const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.StoreGradient(gradient, loss.Weighted(loss.x.Apply<BinaryEntropySlope>(target), weight), out);
}

void PlanLogitEntropy(PlanBuilder& plan, const Tensor& self, const Tensor& target,
                      const OptionalTensor& weight, const OptionalTensor& positive_weight, int64_t reduction,
                      const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  loss.Store(loss.Weighted(loss.x.Apply<LogitEntropy>(target, loss.Or(positive_weight, 1)), weight), out);
}

void PlanLogitEntropyBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                              const Tensor& target, const OptionalTensor& weight,
                              const OptionalTensor& positive_weight, int64_t reduction, const Tensor& out) {
  const Loss loss(plan, self, target, reduction);
  const Term slopes = loss.x.Apply<LogitEntropySlope>(target, loss.Or(positive_weight, 1));
  loss.StoreGradient(gradient, loss.Weighted(slopes, weight), out);
}

void PlanDivergence(PlanBuilder& plan, const Tensor& self, const Tensor& target, int64_t reduction,
                    bool is_logarithm, const Tensor& out) {
  const Loss loss(plan, self, target, reduction, Loss::kBatchMean);
  const Term y = loss.x.Like(target);
  if (is_logarithm) return loss.Store((y - loss.x) * y.Apply<Exp>(), out);
  const Term cross = y * loss.x;
  loss.Store(y.Apply<plain::special::XLogY>(y) - cross, out);
}

void PlanDivergenceBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                            const Tensor& target, int64_t reduction, bool is_logarithm, const Tensor& out) {
  const Loss loss(plan, self, target, reduction, Loss::kBatchMean);
  const Term y = loss.x.Like(target);
  loss.StoreGradient(gradient, (is_logarithm ? y.Apply<Exp>() : y) * -1, out);
}

void PlanDivergenceTargetBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& self,
                                  const Tensor& target, int64_t reduction, bool is_logarithm,
                                  const Tensor& out) {
  const Loss loss(plan, self, target, reduction, Loss::kBatchMean);
  const Term y = loss.x.Like(target);
  const Term slopes = (is_logarithm ? y : y.Apply<plain::unary::Log>()) - loss.x + 1;
  loss.StoreGradient(gradient, is_logarithm ? slopes * y.Apply<Exp>() : slopes.Where(Differs(y, 0), 0), out);
}

}  // namespace

FOOTHILL_OPERATOR(MseLossBackward, PlanMseLossBackward, In(gradOutput, kFloatingTypes),
                  In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(MseLoss, PlanLoss<SquaredError>, In(self, kFloatingTypes), In(target, kFloatingTypes),
                      Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(L1Loss, PlanL1, In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction),
                      Out(out))
FOOTHILL_CPU_OPERATOR(L1LossBackward, PlanL1Backward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction), Out(gradInput))
FOOTHILL_CPU_OPERATOR(SmoothL1Loss, PlanSmoothL1, In(self, kFloatingTypes), In(target, kFloatingTypes),
                      Value(reduction), Value(beta), Out(result))
FOOTHILL_CPU_OPERATOR(SmoothL1LossBackward, PlanSmoothL1Backward, In(gradOut, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction), Value(beta),
                      Out(gradInput))
FOOTHILL_CPU_OPERATOR(SoftMarginLoss, PlanLoss<SoftMargin>, In(self, kFloatingTypes),
                      In(target, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(SoftMarginLossBackward, PlanSoftMarginBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(BinaryCrossEntropy, PlanEntropy, In(self, kFloatingTypes), In(target, kFloatingTypes),
                      OptionalIn(weight, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(BinaryCrossEntropyBackward, PlanEntropyBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes),
                      OptionalIn(weightOptional, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(BinaryCrossEntropyWithLogits, PlanLogitEntropy, In(self, kFloatingTypes),
                      In(target, kFloatingTypes), OptionalIn(weightOptional, kFloatingTypes),
                      OptionalIn(posWeightOptional, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(BinaryCrossEntropyWithLogitsBackward, PlanLogitEntropyBackward,
                      In(gradOutput, kFloatingTypes), In(self, kFloatingTypes), In(target, kFloatingTypes),
                      OptionalIn(weightOptional, kFloatingTypes),
                      OptionalIn(posWeightOptional, kFloatingTypes), Value(reduction), Out(out))
FOOTHILL_CPU_OPERATOR(KlDiv, PlanDivergence, In(self, kFloatingTypes), In(target, kFloatingTypes),
                      Value(reduction), Value(logTarget), Out(out))
FOOTHILL_CPU_OPERATOR(KlDivBackward, PlanDivergenceBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction),
                      Value(logTarget), Out(out))
FOOTHILL_CPU_OPERATOR(KlDivTargetBackward, PlanDivergenceTargetBackward, In(gradOutput, kFloatingTypes),
                      In(self, kFloatingTypes), In(target, kFloatingTypes), Value(reduction),
                      Value(logTarget), Out(gradTarget))

}  // namespace foothill
