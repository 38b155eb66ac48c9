// Measures of size and spread.
#include <cmath>
#include "aclnnop/aclnn_cdist.h"
#include "aclnnop/aclnn_embedding_renorm.h"
#include "aclnnop/aclnn_linalg_cross.h"
#include "aclnnop/aclnn_logsumexp.h"
#include "aclnnop/aclnn_renorm.h"
#include "aclnnop/aclnn_std.h"
#include "aclnnop/aclnn_std_mean_correction.h"
#include "aclnnop/aclnn_var.h"
#include "aclnnop/aclnn_var_mean.h"
#include "core/convert.h"
#include "core/promotion.h"
#include "kernels/elementwise/binary-inl.h"
#include "kernels/elementwise/comparisons-inl.h"
#include "kernels/elementwise/ternary-inl.h"
#include "kernels/elementwise/unary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

using namespace plain::binary;
using plain::comparisons::IsFinite;
using plain::ternary::Addcmul;
using plain::unary::Exp;
using plain::unary::Log;

// The variance for a root of 1, and the standard deviation for 2.
template <int kRoot>
void PlanSpreadAndMean(PlanBuilder& plan, const Tensor& self, Ints dims, int64_t correction, bool keeps,
                       const Tensor& spread, const OptionalTensor& mean) {
  const AxisMask axes = AxesOrAll(dims, self);
  const View spreads = ReducedOutput(self, axes, keeps, spread);
  const Term x(plan, self);
  const Term means = x.Mean(axes);
  const double freedom = static_cast<double>(LengthOver(self.shape, axes)) - static_cast<double>(correction);
  AddFold(
      plan, x - means, axes, spreads,
      {.type = x.type(), .terms = Fold::Terms::kSquares, .divisor = std::max(freedom, 0.0), .root = kRoot});
  if (mean) means.Store(ReducedOutput(self, axes, keeps, *mean));
}

template <int kRoot>
void PlanSpread(PlanBuilder& plan, const Tensor& self, Ints dims, int64_t correction, bool keeps,
                const Tensor& out) {
  PlanSpreadAndMean<kRoot>(plan, self, dims, correction, keeps, out, std::nullopt);
}

void PlanLogSumExp(PlanBuilder& plan, const Tensor& self, Ints dims, bool keeps, const Tensor& out) {
  const AxisMask axes = AxesOrAll(dims, self);
  const View results = ReducedOutput(self, axes, keeps, out);
  const Term x(plan, self, WorkingType(FloatingType(self.dtype)));
  const Term peak = x.Folded(axes, {x.type(), Fold::Terms::kMaximum});
  const Term shift = peak.Where(peak.Apply<IsFinite>(), 0);
  (x - shift).Apply<Exp>().Sum(axes).Apply<Log>().ApplyInto<Add>(results, shift, 1);
}

// The factors that bring each norm over `axes` down to `most`. The small addend is PyTorch's.
Term Shrinkage(const Term& x, AxisMask axes, double p, double most) {
  Require(p > 0 && most >= 0,
          "the order is {} and maxNorm is {}; expected a positive order, and a limit of 0 or more", p, most);
  const Term norm = x.Folded(axes, Fold::Norm(x.type(), p));
  return (most / (norm + 1e-7)).Where(norm > most, 1);
}

void PlanRenorm(PlanBuilder& plan, const Tensor& self, const Scalar& p, int64_t dim, const Scalar& most,
                const Tensor& out) {
  RequireRank(self, 2);
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  const Term x(plan, self);
  x.ApplyInto<Multiply>(out, Shrinkage(x, ~OnlyAxis(axis), ValueAs<double>(p), ValueAs<double>(most)));
}

void PlanEmbeddingRenorm(PlanBuilder& plan, const Tensor& table, const Tensor& indices, double most,
                         double p) {
  const Term before(plan, plan.Before(table));
  RequireRank(table, 2, 2);
  const Term index = Term(plan, FromFront(plan, indices, 0, table.shape[0])).Flat();
  const Term rows = before.Taken(0, index);
  const View scaled = plan.Converted(rows * Shrinkage(rows, OnlyAxis(1), p, most), table.dtype);
  if (scaled.Count() > 0) plan.Add<PutSlicesKernel>(scaled, index, table, 0);
}

void PlanCdist(PlanBuilder& plan, const Tensor& left, const Tensor& right, float p, int64_t mode,
               const Tensor& out) {
  constexpr int64_t kMostDifferences = 1 << 22;  // In the workspace at a time, if one row of `left` allows.
  for (const Tensor* points : {&left, &right}) RequireRank(*points, 2, kMaxRank - 1);
  Require(p >= 0, "p is {}; expected 0 or more", p);
  RequireChoice("compute_mode", mode, 2, "0 to 2");
  const View rows = Unsqueeze(left, left.rank() - 1);
  const View columns = Unsqueeze(right, right.rank() - 2);
  const std::optional<Shape> all = BroadcastShapes(rows.shape, columns.shape);
  Require(all && left.shape[left.rank() - 1] == right.shape[right.rank() - 1],
          "x1 has shape {} and x2 has shape {}; expected one last length, and batch axes that broadcast",
          left.shape, right.shape);
  const int last = all->rank - 1;
  RequireShape(out, all->Leading(last));
  if (out.Count() == 0) return;
  const int64_t count = (*all)[last - 2];
  const int64_t each = ProductOfLengths(out.Count() / count, std::max<int64_t>((*all)[last], 1));
  for (int64_t first = 0, some = std::max<int64_t>(kMostDifferences / each, 1); first < count;
       first += some) {
    const PlanBuilder::Scope scope(plan);
    some = std::min(some, count - first);
    const Term x(plan, Slice(rows, rows.rank() - 3, first, some));
    AddFold(plan, x - columns, OnlyAxis(last), Unsqueeze(Slice(out, last - 2, first, some), last),
            Fold::Norm(x.type(), p));
  }
}

void PlanCross(PlanBuilder& plan, const Tensor& self, const Tensor& other, int64_t dim, const Tensor& out) {
  RequireRank(self, 1);
  RequireRank(other, self.rank(), self.rank());
  const int axis = Axis(dim, self);
  Require(self.shape[axis] == 3 && other.shape[axis] == 3,
          "self has shape {} and other has shape {}; expected 3 along dim {}", self.shape, other.shape, axis);
  RequireBroadcastShape(std::array<TensorOrScalar, 2>{self, other}, out);
  const auto part = [&](const View& view, int place) {
    return Term(plan, Select(view, axis, place % 3), WorkingType(self.dtype));
  };
  for (int i = 0; i < 3; ++i) {
    const PlanBuilder::Scope scope(plan);
    (part(self, i + 1) * part(other, i + 2))
        .ApplyInto<Addcmul>(part(out, i), part(self, i + 2), part(other, i + 1), -1);
  }
}

}  // namespace

FOOTHILL_CPU_OPERATOR(VarCorrection, PlanSpread<1>, In(self, kFloatingTypes), Value(dim), Value(correction),
                      Value(keepdim), Out(out))
FOOTHILL_CPU_OPERATOR(VarMean, PlanSpreadAndMean<1>, In(self, kFloatingTypes), Value(dim), Value(correction),
                      Value(keepdim), Out(varOut), Out(meanOut))
FOOTHILL_CPU_OPERATOR(Std, PlanSpread<2>, In(self, kFloatingTypes), Value(dim), Value(correction),
                      Value(keepdim), Out(out))
FOOTHILL_CPU_OPERATOR(StdMeanCorrection, PlanSpreadAndMean<2>, In(self, kFloatingTypes), Value(dim),
                      Value(correction), Value(keepdim), Out(stdOut), Out(meanOut))
FOOTHILL_CPU_OPERATOR(LogSumExp, PlanLogSumExp, In(self, kRealTypes), Value(dim), Value(keepDim), Out(out))
FOOTHILL_CPU_OPERATOR(Renorm, PlanRenorm, In(self, kFloatingTypes), Value(p, kRealTypes), Value(dim),
                      Value(maxNorm, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(InplaceRenorm, InPlace(PlanRenorm), InOut(selfRef, kFloatingTypes),
                      Value(p, kRealTypes), Value(dim), Value(maxNorm, kRealTypes))
FOOTHILL_CPU_OPERATOR(EmbeddingRenorm, PlanEmbeddingRenorm, InOut(selfRef, kFloatingTypes),
                      In(indices, kIndexTypes), Value(maxNorm), Value(normType))
FOOTHILL_CPU_OPERATOR(Cdist, PlanCdist, In(x1, kFloatingTypes), In(x2, kFloatingTypes), Value(p),
                      Value(compute_mode), Out(out))
FOOTHILL_OPERATOR(LinalgCross, PlanCross, In(self, kNumberTypes), In(other, kNumberTypes), Value(dim),
                  Out(out))

}  // namespace foothill
