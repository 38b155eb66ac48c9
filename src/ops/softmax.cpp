#include "aclnnop/aclnn_softmax.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kSoftmax{"aclnnSoftmax", {{"self", kFloatingTypes}, {"dim"}, {"out", kAllTypes}}};

void PlanSoftmax(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  plan.Write(out);
  plan.Add<SoftmaxKernel>(plan.Read(self, &out), out, axis);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnSoftmaxGetWorkspaceSize(const aclTensor* self, int64_t dim, aclTensor* out,
                                         uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kSoftmax, foothill::PlanSoftmax, workspaceSize, executor, self, dim, out);
}

FOOTHILL_PHASE_TWO(aclnnSoftmax, foothill::kSoftmax)
