#include "aclnnop/aclnn_le_tensor.h"
#include "ops/elementwise.h"
#include "ops/operator.h"

namespace foothill {
namespace {

constexpr Signature kLeTensor{"aclnnLeTensor",
                              {{"self", kRealTypes}, {"other", kRealTypes}, {"out", kAllTypes}}};

void PlanLeTensor(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  const DType type = RequireCommonType(self, other);
  PlanElementwise(plan, LessOrEqual{}, {self, type}, {other, type}, {out, DType::kBool});
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnLeTensorGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kLeTensor, foothill::PlanLeTensor, workspaceSize, executor, self, other, out);
}

FOOTHILL_PHASE_TWO(aclnnLeTensor, foothill::kLeTensor)
