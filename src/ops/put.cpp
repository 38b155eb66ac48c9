// Operators that write or add the elements of one tensor into another, where indices say.
#include "aclnnop/aclnn_embedding_dense_backward.h"
#include "aclnnop/aclnn_index_add.h"
#include "aclnnop/aclnn_index_fill.h"
#include "aclnnop/aclnn_masked_scatter.h"
#include "aclnnop/aclnn_put.h"
#include "aclnnop/aclnn_scatter.h"
#include "aclnnop/aclnn_scatter_add.h"
#include "core/convert.h"
#include "kernels/elementwise/binary-inl.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
#include "ops/steps.h"

namespace foothill {
namespace {

// What a tensor is held as while it is updated.
DType TypeFor(const Tensor& self, Reduce reduce) {
  if (reduce == Reduce::kReplace) return self.dtype;
  RequireType(self.name, self.dtype, kRealTypes);
  return WorkingType(self.dtype);
}

void PlanScatter(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                 const Tensor& source, int64_t choice, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  RequireChoice("reduce", choice, 2, "0 (replace), 1 (add) or 2 (multiply)");
  const auto reduce = static_cast<Reduce>(choice);
  if (index.Count() == 0) return plan.Update(self, out, out.dtype, out.shape, [](const View& /*target*/) {});
  RequireIndexFits(index, self, axis);
  const View places = index.AtLeast1d();
  View used = source.AtLeast1d();
  for (int other = 0; other < places.rank(); ++other) {
    Require(used.rank() == places.rank() && used.shape[other] >= places.shape[other],
            "src has shape {}, but index has shape {}; expected the same rank, and no less on any axis",
            source.shape, index.shape);
    used = Slice(used, other, 0, places.shape[other]);
  }
  plan.Update(self, out, TypeFor(self, reduce), self.AtLeast1d().shape,
              [&](const View& target) { AddPut(plan, used, places, target, axis, reduce); });
}

void PlanScatterAdd(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                    const Tensor& source, const Tensor& out) {
  PlanScatter(plan, self, dim, index, source, static_cast<int64_t>(Reduce::kAdd), out);
}

void PlanIndexAdd(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                  const Tensor& source, const Scalar& alpha, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireRank(index, 0, 1);
  const Shape whole = self.AtLeast1d().shape;
  if (source.AtLeast1d().shape != whole.With(axis, index.Count()))
    RequireShape(source, whole.With(axis, index.Count()));
  RequireShape(out, self.shape, self);
  const Term slices(plan, source.AtLeast1d(), WorkingType(self.dtype));
  const Term scaled = ValueAs<double>(alpha) == 1 ? slices : slices * alpha;
  plan.Update(self, out, slices.type(), whole, [&](const View& target) {
    AddPut(plan, scaled, Along(index, axis, whole.rank), target, axis, Reduce::kAdd);
  });
}

void PlanIndexFill(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                   const NamedScalar& value, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireRank(index, 0, 1);
  RequireShape(out, self.shape, self);
  const Shape whole = self.AtLeast1d().shape;
  const View places = Along(FromFront(plan, index, axis, whole[axis]), axis, whole.rank);
  const View element = plan.Temporary(self.dtype, {});
  AddFill(plan, element, ValueFor(self, value));
  plan.Update(self, out, self.dtype, whole, [&](const View& target) {
    AddPut(plan, Broadcast(element, whole.With(axis, index.Count())), places, target, axis, Reduce::kReplace);
  });
}

void PlanPut(PlanBuilder& plan, const Tensor& self, const Tensor& index, const Tensor& source,
             bool accumulates, const Tensor& out) {
  Require(source.Count() == index.Count(),
          "source has shape {}, but index has shape {}; expected as many elements", source.shape,
          index.shape);
  const Reduce reduce = accumulates ? Reduce::kAdd : Reduce::kReplace;
  const Term places = Term(plan, FromFront(plan, index, 0, self.Count())).Flat();
  const Term elements = Term(plan, source).Flat();
  plan.Update(self, out, TypeFor(self, reduce), {1, {self.Count()}},
              [&](const View& target) { AddPut(plan, elements, places, target, 0, reduce); });
}

void PlanMaskedScatter(PlanBuilder& plan, const Tensor& self, const Tensor& mask, const Tensor& source,
                       const Tensor& out) {
  RequireBroadcastsTo(mask, self);
  if (self.Count() == 0) return;
  const Term truths = Term(plan, Broadcast(plan.Converted(mask, DType::kBool), self.shape)).Flat();
  const Term counts = truths.RunningSum(0);
  (counts.Like(Select(counts, 0, self.Count() - 1)) <= source.Count())
      .RequireTrue("mask has more true elements than source has elements");
  if (source.Count() == 0) return;
  const Term places = (counts - 1).Apply<plain::binary::Maximum>(0).Reshaped(self.shape);
  AddWhere(plan, mask, Term(plan, source).Flat().Taken(0, places), self, out, self.dtype);
}

void PlanEmbeddingBackward(PlanBuilder& plan, const Tensor& gradient, const Tensor& indices, uint64_t rows,
                           uint64_t padding, bool scales_by_frequency, const Tensor& out) {
  RequireRank(gradient, 1);
  const int64_t width = gradient.shape[gradient.rank() - 1];
  Require(gradient.shape.Leading(gradient.rank() - 1).Count() == indices.Count(),
          "grad has shape {}, but indices has shape {}; expected a row for each index", gradient.shape,
          indices.shape);
  RequireShape(out, {2, {static_cast<int64_t>(rows), width}});
  const Term places = Term(plan, indices).Reshaped({2, {indices.Count(), 1}});
  Term terms = Term(plan, gradient).Reshaped({2, {indices.Count(), width}});
  if (scales_by_frequency) {
    const Term counts = Term::Filled(plan, DType::kInt64, out.shape.With(1, 1), 0);
    AddPut(plan, Term::Filled(plan, DType::kInt64, {}, 1), places, counts, 0, Reduce::kAdd);
    terms = terms / counts.Gathered(0, places);
  }
  plan.Produce(out, terms.type(), [&](const View& sums) {
    AddFill(plan, sums, Number(0));
    AddPut(plan, terms, places, sums, 0, Reduce::kAdd);
    if (padding < rows) AddFill(plan, Select(sums, 0, static_cast<int64_t>(padding)), Number(0));
  });
}

}  // namespace

View FromFront(PlanBuilder& plan, const View& index, int axis, int64_t size) {
  if (index.Count() > 0) plan.Add<CheckKernel>(index, IndexRange{axis, size, /*counts_from_end=*/true});
  return Term(plan, index).Apply<plain::binary::Remainder>(size);
}

void AddPut(PlanBuilder& plan, const View& source, const View& index, const View& out, int axis,
            Reduce reduce) {
  const Shape shape = *BroadcastShapes(source.shape, index.shape);
  if (shape.Count() > 0)
    plan.Add<PutKernel>(Broadcast(plan.Converted(source, out.dtype), shape), Broadcast(index, shape), out,
                        axis, reduce);
}

FOOTHILL_CPU_OPERATOR(Scatter, PlanScatter, In(self), Value(dim), In(index, kIndexTypes), In(src),
                      Value(reduce), Out(out))
FOOTHILL_CPU_OPERATOR(InplaceScatter, InPlace(PlanScatter), InOut(selfRef), Value(dim),
                      In(index, kIndexTypes), In(src), Value(reduce))
FOOTHILL_CPU_OPERATOR(ScatterAdd, PlanScatterAdd, In(self, kRealTypes), Value(dim), In(index, kIndexTypes),
                      In(src, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(IndexAdd, PlanIndexAdd, In(self, kRealTypes), Value(dim), In(index, kIndexTypes),
                      In(source, kRealTypes), Value(alpha, kRealTypes), Out(out))
FOOTHILL_CPU_OPERATOR(IndexFill, PlanIndexFill, In(self), Value(dim), In(index, kIndexTypes), Value(value),
                      Out(out))
FOOTHILL_CPU_OPERATOR(InplaceIndexFill, InPlace(PlanIndexFill), InOut(selfRef), Value(dim),
                      In(index, kIndexTypes), Value(value))
FOOTHILL_CPU_OPERATOR(InplacePut, InPlace(PlanPut), InOut(selfRef), In(index, kIndexTypes), In(source),
                      Value(accumulate))
FOOTHILL_CPU_OPERATOR(InplaceMaskedScatter, InPlace(PlanMaskedScatter), InOut(selfRef),
                      In(mask, kConditionTypes), In(source))
FOOTHILL_CPU_OPERATOR(EmbeddingDenseBackward, PlanEmbeddingBackward, In(grad, kFloatingTypes),
                      In(indices, kIndexTypes), Value(numWeights), Value(paddingIdx), Value(scaleGradByFreq),
                      Out(out))

}  // namespace foothill
