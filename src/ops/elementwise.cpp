// The operators that apply a functor of kernels/elementwise/elementwise.h.
#include "aclnnop/aclnn_div.h"
#include "aclnnop/aclnn_le_tensor.h"
#include "aclnnop/aclnn_masked_fill_scalar.h"
#include "core/promotion.h"
#include "ops/framework/broadcasting.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kDiv{"aclnnDiv", {{"self", kAllTypes}, {"other", kAllTypes}, {"out", kAllTypes}}};

void PlanDiv(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  const DType type = QuotientType(self, other);
  const DType divisor = other.Count() == 1 ? ComputedAs(type) : type;  // As in PyTorch.
  PlanElementwise(plan, Divide{}, {self, type}, {other, divisor}, {out, type});
}

constexpr Signature kLeTensor{"aclnnLeTensor",
                              {{"self", kRealTypes}, {"other", kRealTypes}, {"out", kAllTypes}}};

void PlanLeTensor(PlanBuilder& plan, const Tensor& self, const Tensor& other, const Tensor& out) {
  const DType type = RequireCommonType(self, other);
  PlanElementwise(plan, LessOrEqual{}, {self, type}, {other, type}, {out, DType::kBool});
}

constexpr Signature kMaskedFill{"aclnnInplaceMaskedFillScalar",
                                {{"selfRef", kAllTypes}, {"mask", {DType::kBool}}, {"value", kAllTypes}}};

void PlanMaskedFill(PlanBuilder& plan, const Tensor& self, const Tensor& mask, const Scalar& value) {
  RequireBroadcastsTo(mask, self);
  Tensor bits = self;
  bits.dtype = BitsOf(self.dtype);
  PlanElementwise(plan, FillWhere{ValueFor(self, value)}, {bits}, {mask}, {bits});
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnDivGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                     uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kDiv, foothill::PlanDiv, workspaceSize, executor, self, other, out);
}

FOOTHILL_PHASE_TWO(aclnnDiv, foothill::kDiv)

aclnnStatus aclnnLeTensorGetWorkspaceSize(const aclTensor* self, const aclTensor* other, aclTensor* out,
                                          uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kLeTensor, foothill::PlanLeTensor, workspaceSize, executor, self, other, out);
}

FOOTHILL_PHASE_TWO(aclnnLeTensor, foothill::kLeTensor)

aclnnStatus aclnnInplaceMaskedFillScalarGetWorkspaceSize(aclTensor* selfRef, const aclTensor* mask,
                                                         const aclScalar* value, uint64_t* workspaceSize,
                                                         aclOpExecutor** executor) {
  return PhaseOne(foothill::kMaskedFill, foothill::PlanMaskedFill, workspaceSize, executor, selfRef, mask,
                  value);
}

FOOTHILL_PHASE_TWO(aclnnInplaceMaskedFillScalar, foothill::kMaskedFill)
