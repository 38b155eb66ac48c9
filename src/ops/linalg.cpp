// Linear algebra.
#include "aclnnop/aclnn_svd.h"
#include "aclnnop/aclnn_triangular_solve.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kMatrixTypes = kComplexTypes | TypeSet{DType::kFloat, DType::kDouble};
constexpr ParameterRules kVectors = {.types = kMatrixTypes, .may_be_ignored = true};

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

void PlanTriangularSolve(PlanBuilder& plan, const Tensor& self, const Tensor& matrix, bool upper,
                         bool transposes, bool has_unit_diagonal, const Tensor& solution,
                         const Tensor& copy) {
  for (const Tensor* other : {&matrix, &solution, &copy}) RequireSameType(*other, self);
  RequireRank(self, 2);
  RequireRank(matrix, 2);
  const int64_t n = self.shape[self.rank() - 2];
  RequireShape(matrix, matrix.shape.Leading(matrix.rank() - 2, {n, n}), self);
  const std::optional<Shape> batch =
      BroadcastShapes(self.shape.Leading(self.rank() - 2), matrix.shape.Leading(matrix.rank() - 2));
  Require(batch.has_value(), "self has shape {}, but A has shape {}; their batch axes do not broadcast",
          self.shape, matrix.shape);
  const int rows = batch->rank;
  RequireShape(solution, batch->Leading(rows, {n, self.shape[self.rank() - 1]}));
  RequireShape(copy, batch->Leading(rows, {n, n}));

  const View whole = Broadcast(matrix, copy.shape);
  SubstitutionKernel kernel{transposes ? Transposed(whole) : whole, Broadcast(self, solution.shape), solution,
                            has_unit_diagonal};
  // Read backward, an upper triangle is a lower one.
  if (upper != transposes)
    kernel = {Flip(Flip(kernel.a, rows), rows + 1), Flip(kernel.b, rows), Flip(kernel.x, rows),
              has_unit_diagonal};
  if (solution.Count() > 0) plan.Add<SubstitutionKernel>(kernel);
  plan.Copy(whole, copy);
}

}  // namespace

FOOTHILL_OPERATOR(Svd, PlanSvd, In(input, kMatrixTypes), Value(fullMatrices), Value(computeUV),
                  Out(sigma, kMatrixTypes), Out(u, kVectors), Out(v, kVectors))
FOOTHILL_CPU_OPERATOR(TriangularSolve, PlanTriangularSolve, In(self, kMatrixTypes), In(A, kMatrixTypes),
                      Value(upper), Value(transpose), Value(unitriangular), Out(xOut, kMatrixTypes),
                      Out(mOut, kMatrixTypes))

}  // namespace foothill
