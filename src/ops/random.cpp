// Random numbers.
#include <cmath>

#include "aclnnop/aclnn_stateless_exponential.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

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

  plan.Add<ExponentialNoiseKernel>(self, seed, offset, extra_offset, -1.0F / rate);
}

}  // namespace

FOOTHILL_OPERATOR(StatelessExponentialTensor, PlanExponential, Out(self, kHalfTypes | TypeSet{DType::kFloat}),
                  In(seedTensor, {DType::kInt64}), In(offsetTensor, {DType::kInt64}), Value(offset),
                  Value(lambd))

}  // namespace foothill
