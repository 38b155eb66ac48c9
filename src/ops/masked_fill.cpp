#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "ops/elementwise.h"
#include "ops/operator.h"

namespace foothill {
namespace {

constexpr Signature kInplaceMaskedFillScalar{
    "aclnnInplaceMaskedFillScalar", {{"selfRef", kAllTypes}, {"mask", {DType::kBool}}, {"value", kAllTypes}}};

void PlanInplaceMaskedFillScalar(PlanBuilder& plan, const Tensor& self, const Tensor& mask,
                                 const Scalar& value) {
  RequireBroadcastsTo(mask, self);
  Tensor bits = self;
  bits.dtype = BitsOf(self.dtype);
  PlanElementwise(plan, FillWhere{ValueFor(self, value)}, {bits}, {mask}, {bits});
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnInplaceMaskedFillScalarGetWorkspaceSize(aclTensor* selfRef, const aclTensor* mask,
                                                         const aclScalar* value, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor) {
  return PhaseOne(foothill::kInplaceMaskedFillScalar, foothill::PlanInplaceMaskedFillScalar, workspaceSize,
                  executor, selfRef, mask, value);
}

FOOTHILL_PHASE_TWO(aclnnInplaceMaskedFillScalar, foothill::kInplaceMaskedFillScalar)
