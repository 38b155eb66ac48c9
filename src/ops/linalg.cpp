#include "aclnnop/aclnn_svd.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kSvdTypes = kComplexTypes | TypeSet{DType::kFloat, DType::kDouble};

constexpr Signature kSvd{"aclnnSvd",
                         {{"input", kSvdTypes},
                          {"fullMatrices"},
                          {"computeUV"},
                          {"sigma", kSvdTypes},
                          {.name = "u", .types = kSvdTypes, .optional = true},
                          {.name = "v", .types = kSvdTypes, .optional = true}}};

void PlanSvd(PlanBuilder& plan, const Tensor& input, bool full_matrices, bool with_vectors,
             const Tensor& sigma, const Tensor& u, const Tensor& v) {
  for (const Tensor* output : {&sigma, &u, &v}) RequireSameType(*output, input);
  Require(input.rank() >= 2, "input has shape {}; expected rank 2 to {}", input.shape, kMaxRank);
  Require(input.Count() > 0, "input has shape {}; it may not be empty", input.shape);

  const int batch_rank = input.rank() - 2;
  const int64_t m = input.shape[batch_rank];
  const int64_t n = input.shape[batch_rank + 1];
  const int64_t k = std::min(m, n);
  RequireShape(sigma, input.shape.Leading(batch_rank, {k}), input);
  plan.Write(sigma);
  if (with_vectors) {
    for (const auto& [vectors, rows] : {std::pair{&u, m}, std::pair{&v, n}}) {
      plan.RequireSound(*vectors);
      const Shape expected = input.shape.Leading(batch_rank, {rows, full_matrices ? rows : k});
      Require(vectors->shape == expected,
              "{} has shape {}, but input has shape {} and fullMatrices is {}; expected {}", vectors->name,
              vectors->shape, input.shape, full_matrices, expected);
      plan.Write(*vectors);
    }
  }
  plan.Add<SvdKernel>(plan.Read(input), sigma, u, v, with_vectors);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnSvdGetWorkspaceSize(const aclTensor* input, bool fullMatrices, bool computeUV,
                                     aclTensor* sigma, aclTensor* u, aclTensor* v, uint64_t* workspaceSize,
                                     aclOpExecutor** executor) {
  return PhaseOne(foothill::kSvd, foothill::PlanSvd, workspaceSize, executor, input, fullMatrices, computeUV,
                  sigma, u, v);
}

FOOTHILL_PHASE_TWO(aclnnSvd, foothill::kSvd)
