// Products that are scaled and added to another tensor, and products of vectors.
#include "aclnnop/aclnn_addbmm.h"
#include "aclnnop/aclnn_addmm.h"
#include "aclnnop/aclnn_addmv.h"
#include "aclnnop/aclnn_addr.h"
#include "aclnnop/aclnn_baddbmm.h"
#include "aclnnop/aclnn_dot.h"
#include "aclnnop/aclnn_gemm.h"
#include "core/convert.h"
#include "kernels/elementwise/binary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// out = beta * self + alpha * product. With a beta of 0, `self` is not read.
void StoreSum(const Term& product, const Scalar& alpha, const View& self, const Scalar& beta,
              const View& out) {
  const Term scaled = ValueAs<double>(alpha) == 1 ? product : product * alpha;
  ValueAs<double>(beta) == 0 ? scaled.Store(out) : scaled.ApplyInto<plain::binary::Add>(out, self, beta);
}

void AddScaledProduct(PlanBuilder& plan, const View& a, const View& b, const Scalar& alpha, const View& self,
                      const Scalar& beta, const View& out) {
  if (ValueAs<double>(alpha) == 1 && ValueAs<double>(beta) == 1) return AddMatmul(plan, a, b, out, self);
  const Term product(plan, plan.Temporary(DType::kFloat, out.shape));
  AddMatmul(plan, a, b, product);
  StoreSum(product, alpha, self, beta, out);
}

// The shape of the product of two matrices, or with a rank of 3 of two batches.
Shape ProductShape(const Tensor& a, const Tensor& b, int rank) {
  RequireRank(a, rank, rank);
  RequireRank(b, rank, rank);
  RequireAddressableLengths(a);
  const int64_t columns = b.shape[rank - 1];
  RequireShape(b, a.shape.Leading(rank - 2, {a.shape[rank - 1], columns}), a);
  return a.shape.With(rank - 1, columns);
}

void RequireSumShape(const Tensor& self, const Tensor& out, const Shape& shape) {
  RequireShape(out, shape);
  RequireBroadcastsTo(self, out);
}

template <int kRank>
void PlanAddmm(PlanBuilder& plan, const Tensor& self, const Tensor& a, const Tensor& b, const Scalar& beta,
               const Scalar& alpha, const Tensor& out, int8_t math) {
  RequireSumShape(self, out, ProductShape(a, b, kRank));
  RequireCubeMathType(math);
  AddScaledProduct(plan, a, b, alpha, self, beta, out);
}

template <int kRank>
void PlanAddmmInPlace(PlanBuilder& plan, const Tensor& self, const Tensor& a, const Tensor& b,
                      const Scalar& beta, const Scalar& alpha, int8_t math) {
  PlanAddmm<kRank>(plan, plan.Before(self), a, b, beta, alpha, self, math);
}

// The batch only lengthens each sum.
void PlanAddbmm(PlanBuilder& plan, const Tensor& self, const Tensor& a, const Tensor& b, const Scalar& beta,
                const Scalar& alpha, const Tensor& out, int8_t math) {
  RequireSumShape(self, out, ProductShape(a, b, 3).From(1));
  RequireCubeMathType(math);
  const int64_t terms = ProductOfLengths(a.shape[0], a.shape[2]);
  const View left = plan.Reshaped(Permute(a, {1, 0, 2}), out.shape.With(1, terms));
  AddScaledProduct(plan, left, plan.Reshaped(b, out.shape.With(0, terms)), alpha, self, beta, out);
}

void PlanAddmv(PlanBuilder& plan, const Tensor& self, const Tensor& matrix, const Tensor& vector,
               const Scalar& alpha, const Scalar& beta, const Tensor& out, int8_t math) {
  RequireRank(matrix, 2, 2);
  RequireAddressableLengths(matrix);
  RequireShape(vector, matrix.shape.From(1), matrix);
  RequireSumShape(self, out, matrix.shape.Leading(1));
  RequireCubeMathType(math);
  AddScaledProduct(plan, matrix, Unsqueeze(vector, 1), alpha, Unsqueeze(self.AtLeast1d(), 1), beta,
                   Unsqueeze(out, 1));
}

void PlanGemm(PlanBuilder& plan, const Tensor& a, const Tensor& b, const Tensor& c, float alpha, float beta,
              int64_t transposes_a, int64_t transposes_b, const Tensor& out, int8_t math) {
  const auto oriented = [](const Tensor& matrix, int64_t transposes) {
    RequireRank(matrix, 2, 2);
    return transposes != 0 ? Tensor{Transposed(matrix), matrix.name} : matrix;
  };
  PlanAddmm<2>(plan, c, oriented(a, transposes_a), oriented(b, transposes_b), RealNumber(beta),
               RealNumber(alpha), out, math);
}

void PlanAddr(PlanBuilder& plan, const Tensor& self, const Tensor& a, const Tensor& b,
              const std::optional<NamedScalar>& beta, const std::optional<NamedScalar>& alpha,
              const Tensor& out) {
  RequireRank(a, 1, 1);
  RequireRank(b, 1, 1);
  RequireSumShape(self, out, {2, {a.Count(), b.Count()}});
  const Term column(plan, Unsqueeze(a, 1), WorkingType(RequireCommonType({self, a, b})));
  StoreSum(column * b, alpha ? Scalar(*alpha) : Number(1), self, beta ? Scalar(*beta) : Number(1), out);
}

void PlanDot(PlanBuilder& plan, const Tensor& a, const Tensor& b, const Tensor& out) {
  RequireRank(a, 1, 1);
  RequireShape(b, a.shape, a);
  RequireShape(out, {});
  (Term(plan, a, WorkingType(RequireCommonType({a, b}))) * b).Sum(kAllAxes).Store(out);
}

}  // namespace

FOOTHILL_CPU_OPERATOR(Addmm, PlanAddmm<2>, In(self, kFloatOrHalfTypes), In(mat1, kFloatOrHalfTypes),
                      In(mat2, kFloatOrHalfTypes), Value(beta, kRealTypes), Value(alpha, kRealTypes),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(InplaceAddmm, PlanAddmmInPlace<2>, InOut(selfRef, kFloatOrHalfTypes),
                      In(mat1, kFloatOrHalfTypes), In(mat2, kFloatOrHalfTypes), Value(beta, kRealTypes),
                      Value(alpha, kRealTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Baddbmm, PlanAddmm<3>, In(self, kFloatOrHalfTypes), In(batch1, kFloatOrHalfTypes),
                      In(batch2, kFloatOrHalfTypes), Value(beta, kRealTypes), Value(alpha, kRealTypes),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(InplaceBaddbmm, PlanAddmmInPlace<3>, InOut(selfRef, kFloatOrHalfTypes),
                      In(batch1, kFloatOrHalfTypes), In(batch2, kFloatOrHalfTypes), Value(beta, kRealTypes),
                      Value(alpha, kRealTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Addbmm, PlanAddbmm, In(self, kFloatOrHalfTypes), In(batch1, kFloatOrHalfTypes),
                      In(batch2, kFloatOrHalfTypes), Value(beta, kRealTypes), Value(alpha, kRealTypes),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Addmv, PlanAddmv, In(self, kFloatOrHalfTypes), In(mat, kFloatOrHalfTypes),
                      In(vec, kFloatOrHalfTypes), Value(alpha, kRealTypes), Value(beta, kRealTypes),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Gemm, PlanGemm, In(A, kFloatOrHalfTypes), In(B, kFloatOrHalfTypes),
                      In(C, kFloatOrHalfTypes), Value(alpha), Value(beta), Value(transA), Value(transB),
                      Out(out, kFloatOrHalfTypes), Value(cubeMathType))
FOOTHILL_CPU_OPERATOR(Addr, PlanAddr, In(self, kRealTypes), In(vec1, kRealTypes), In(vec2, kRealTypes),
                      OptionalValue(betaOptional, kRealTypes), OptionalValue(alphaOptional, kRealTypes),
                      Out(out))
FOOTHILL_CPU_OPERATOR(InplaceAddr, InPlace(PlanAddr), InOut(selfRef, kRealTypes), In(vec1, kRealTypes),
                      In(vec2, kRealTypes), OptionalValue(betaOptional, kRealTypes),
                      OptionalValue(alphaOptional, kRealTypes))
FOOTHILL_CPU_OPERATOR(Dot, PlanDot, In(self, kRealTypes), In(tensor, kRealTypes), Out(out))

}  // namespace foothill
