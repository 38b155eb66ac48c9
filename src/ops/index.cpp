// Operators that reach elements through a tensor of indices.
#include "aclnnop/aclnn_embedding.h"
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_gather_v2.h"
#include "aclnnop/aclnn_index_copy.h"
#include "aclnnop/aclnn_index_select.h"
#include "aclnnop/aclnn_scatter.h"
#include "core/view_algebra.h"
#include "ops/for_python.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kScatterTypes = kAllTypes - kWideUnsignedTypes;

template <bool kCountsFromEnd>
void PlanGather(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, index.shape, index);
  if (index.Count() == 0) return;
  RequireIndexFits(index, self, axis);

  plan.Add<GatherKernel>(self, index.AtLeast1d(), out.AtLeast1d(), axis, kCountsFromEnd);
}

void PlanScatter(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                 const NamedScalar& value, int64_t reduce, const Tensor& out) {
  RequireSameType(out, self);
  if (out.AtLeast1d().shape != self.AtLeast1d().shape) RequireShape(out, self.shape, self);
  const int axis = Axis(dim, self);
  if (index.Count() > 0) RequireIndexFits(index, self, axis);
  const Scalar element = ValueFor(self, value);
  RequireChoice("reduce", reduce, 2, "0 (replace), 1 (add) or 2 (multiply)");

  const bool in_place = plan.AreOneDescriptor(self, out);
  if (index.Count() == 0 && (self.Count() == 0 || in_place)) return;
  const View named =
      index.Count() > 0 ? index.AtLeast1d() : *Reshape(index, self.AtLeast1d().shape.With(0, 0));
  plan.Add<ScatterKernel>(self.AtLeast1d(), named, out.AtLeast1d(), axis, static_cast<Reduce>(reduce),
                          element, in_place);
}

void AddTake(PlanBuilder& plan, const Tensor& self, int axis, const Tensor& index, const Tensor& out,
             bool minus_one_gives_zeros) {
  const View from = self.AtLeast1d();
  Require(from.rank() - 1 + index.rank() <= kMaxRank,
          "{} has shape {} and {} has shape {}, which give a rank above {}", self.name, self.shape,
          index.name, index.shape, kMaxRank);
  Shape shape = from.shape.Leading(axis);
  for (const int64_t length : index.shape.Span()) shape.Append(length);
  for (const int64_t length : from.shape.Span().subspan(axis + 1)) shape.Append(length);
  RequireShape(out, shape);
  if (out.Count() > 0)
    plan.Add<TakeSlicesKernel>(from, index, out, axis, minus_one_gives_zeros && from.shape[axis] > 0);
}

void PlanGatherV2(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                  const Tensor& out) {
  AddTake(plan, self, Axis(dim, self), index, out, /*minus_one_gives_zeros=*/false);
}

void PlanEmbedding(PlanBuilder& plan, const Tensor& weight, const Tensor& indices, const Tensor& out) {
  RequireRank(weight, 1);
  PlanGatherV2(plan, weight, 0, indices, out);
}

// llama.cpp gives -1 for an expert that a token does not use.
void PlanIndexSelect(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                     const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireRank(index, 0, 1);
  Require(self.rank() > 0 || index.Count() == 1,
          "index has shape {}, but self has rank 0; expected one index", index.shape);
  const View list = self.rank() > 0 ? index.AtLeast1d() : *Reshape(index, {});
  AddTake(plan, self, axis, {list, index.name}, out, /*minus_one_gives_zeros=*/true);
}

void PlanIndexCopy(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                   const Tensor& source, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireRank(index, 0, 1);
  RequireSameType(source, self);
  const Shape slices = self.AtLeast1d().shape.With(axis, index.Count());
  if (source.AtLeast1d().shape != slices) RequireShape(source, slices);
  RequireSameType(out, self);
  RequireShape(out, self.shape, self);

  if (!plan.AreOneDescriptor(self, out)) plan.Copy(self, out);
  if (source.Count() > 0)
    plan.Add<PutSlicesKernel>(source.AtLeast1d(), index.AtLeast1d(), out.AtLeast1d(), axis);
}

}  // namespace

FOOTHILL_OPERATOR(Gather, PlanGather<true>, In(self), Value(dim), In(index, kIndexTypes), Out(out))
FOOTHILL_OPERATOR(ScatterValue, PlanScatter, In(self, kScatterTypes), Value(dim), In(index, kIndexTypes),
                  Value(value), Value(reduce), Out(out, kScatterTypes))
FOOTHILL_OPERATOR(InplaceScatterValue, InPlace(PlanScatter), InOut(selfRef, kScatterTypes), Value(dim),
                  In(index, kIndexTypes), Value(value), Value(reduce))

FOOTHILL_CPU_OPERATOR(GatherV2, PlanGatherV2, In(self), Value(dim), In(index, kIndexTypes), Out(out))
FOOTHILL_CPU_OPERATOR(Embedding, PlanEmbedding, In(weight), In(indices, kIndexTypes), Out(out))
FOOTHILL_CPU_OPERATOR(IndexSelect, PlanIndexSelect, In(self), Value(dim), In(index, kIndexTypes), Out(out))
FOOTHILL_CPU_OPERATOR(IndexCopy, PlanIndexCopy, In(selfRef), Value(dim), In(index, kIndexTypes), In(source),
                      Out(outRef))
FOOTHILL_CPU_OPERATOR(InplaceIndexCopy, InPlace(PlanIndexCopy), InOut(selfRef), Value(dim),
                      In(index, kIndexTypes), In(source))

aclnnStatus for_python::GatherPhaseOne(const aclTensor* self, int64_t dim, const aclTensor* index,
                                       aclTensor* out, uint64_t* workspace_size, aclOpExecutor** executor) {
  const auto plan = [](PlanBuilder& builder, const auto&... accepted) {
    PlanGather<false>(builder, accepted...);
  };
  return PhaseOne(kGatherSignature, plan, workspace_size, executor, self, dim, index, Normalised(out));
}

}  // namespace foothill
