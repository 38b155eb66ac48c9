// Linear algebra.
#include "aclnnop/aclnn_svd.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kSvdTypes = kComplexTypes | TypeSet{DType::kFloat, DType::kDouble};
constexpr ParameterRules kVectors = {.types = kSvdTypes, .may_be_ignored = true};

void PlanSvd(PlanBuilder& plan, const Tensor& input, bool full_matrices, bool with_vectors,
             const Tensor& sigma, const Tensor& u, const Tensor& v) {
  for (const Tensor* output : {&sigma, &u, &v}) RequireSameType(*output, input);
  RequireRank(input, 2);
  Require(input.Count() > 0, "input has shape {}; it may not be empty", input.shape);

  const int batch_rank = input.rank() - 2;
  const int64_t m = input.shape[batch_rank];
  const int64_t n = input.shape[batch_rank + 1];
  const int64_t k = std::min(m, n);
  RequireShape(sigma, input.shape.Leading(batch_rank, {k}), input);
  if (with_vectors) {
    for (const auto& [vectors, rows] : {std::pair{&u, m}, std::pair{&v, n}}) {
      plan.RequireWritable(*vectors);
      const Shape expected = input.shape.Leading(batch_rank, {rows, full_matrices ? rows : k});
      Require(vectors->shape == expected,
              "{} has shape {}, but input has shape {} and fullMatrices is {}; expected {}", vectors->name,
              vectors->shape, input.shape, full_matrices, expected);
    }
  }
  plan.Add<SvdKernel>(input, sigma, u, v, with_vectors);
}

}  // namespace

FOOTHILL_OPERATOR(Svd, PlanSvd, In(input, kSvdTypes), Value(fullMatrices), Value(computeUV),
                  Out(sigma, kSvdTypes), Out(u, kVectors), Out(v, kVectors))

}  // namespace foothill
