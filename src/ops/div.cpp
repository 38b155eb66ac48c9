#include "aclnnop/aclnn_div.h"
#include "core/promotion.h"
#include "ops/elementwise.h"
#include "ops/operator.h"

namespace foothill {
namespace {

constexpr Signature kDiv{"aclnnDiv", {{"self", kAllTypes}, {"other", kAllTypes}, {"out", kAllTypes}}};

void PlanDiv(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  const DType type = QuotientType(self, other);
  const DType divisor = other.Count() == 1 ? ComputedAs(type) : type;  // As in PyTorch.
  PlanElementwise(plan, Divide{}, {self, type}, {other, divisor}, {out, type});
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnDivGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                     uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kDiv, foothill::PlanDiv, workspaceSize, executor, self, other, out);
}

FOOTHILL_PHASE_TWO(aclnnDiv, foothill::kDiv)
