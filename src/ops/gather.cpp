#include "aclnnop/aclnn_gather.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kGather{"aclnnGather",
                            {{"self", kAllTypes}, {"dim"}, {"index", kIndexTypes}, {"out", kAllTypes}}};

void PlanGather(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, index.shape, index);
  if (index.Count() == 0) return;
  RequireIndexFits(index, self, axis);

  plan.Write(out);
  plan.Add<GatherKernel>(plan.Read(self), plan.Read(index).AtLeast1d(), out.AtLeast1d(), axis);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnGatherGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                        aclTensor* out, uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kGather, foothill::PlanGather, workspaceSize, executor, self, dim, index, out);
}

FOOTHILL_PHASE_TWO(aclnnGather, foothill::kGather)
