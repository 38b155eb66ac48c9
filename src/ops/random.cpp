#include <cmath>

#include "aclnnop/aclnn_stateless_exponential.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kExponential{"aclnnStatelessExponentialTensor",
                                 {{"self", kHalfTypes | TypeSet{DType::kFloat}},
                                  {"seedTensor", {DType::kInt64}},
                                  {"offsetTensor", {DType::kInt64}},
                                  {"offset"},
                                  {"lambd"}}};

void PlanExponential(PlanBuilder& plan, const Tensor& self, const Tensor& seed, const Tensor& offset,
                     int64_t extra_offset, double lambd) {
  for (const Tensor* word : {&seed, &offset}) {
    Require(word->rank() == 1 && word->Count() == 1, "{} has shape {}; expected [1]", word->name,
            word->shape);
  }
  Require(lambd > 0, "lambd is {}; expected a positive number", lambd);
  const auto rate = static_cast<float>(lambd);
  Require(rate > 0 && std::isfinite(rate),
          "lambd is {}, which is {} as a float; expected a positive, finite float", lambd, rate);
  if (self.Count() == 0) return;

  plan.Write(self);
  plan.Add<ExponentialNoiseKernel>(self, plan.Read(seed), plan.Read(offset), extra_offset, -1.0F / rate);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnStatelessExponentialTensorGetWorkspaceSize(aclTensor* self, const aclTensor* seedTensor,
                                                            const aclTensor* offsetTensor, int64_t offset,
                                                            double lambd, uint64_t* workspaceSize,
                                                            aclOpExecutor** executor) {
  return PhaseOne(foothill::kExponential, foothill::PlanExponential, workspaceSize, executor, self,
                  seedTensor, offsetTensor, offset, lambd);
}

FOOTHILL_PHASE_TWO(aclnnStatelessExponentialTensor, foothill::kExponential)
