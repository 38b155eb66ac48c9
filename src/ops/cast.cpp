#include "aclnnop/aclnn_cast.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kCast{"aclnnCast", {{"self", kAllTypes}, {"dtype", kAllTypes}, {"out", kAllTypes}}};

void PlanCast(PlanBuilder& plan, const Tensor& self, DType dtype, const Tensor& out) {
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  plan.Write(out);
  plan.Produce(out, dtype, [&](const View& result) { plan.Add<CopyKernel>(plan.Read(self), result); });
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnCastGetWorkspaceSize(const aclTensor* self, aclDataType dtype, aclTensor* out,
                                      uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kCast, foothill::PlanCast, workspaceSize, executor, self,
                  static_cast<foothill::DType>(dtype), out);
}

FOOTHILL_PHASE_TWO(aclnnCast, foothill::kCast)
