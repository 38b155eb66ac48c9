// Operators that reach elements through a tensor of indices.
#include "aclnnop/aclnn_gather.h"
#include "aclnnop/aclnn_scatter.h"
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
  RequireIndexFits(index, self, axis);
  const Scalar element = ValueFor(self, value);
  RequireChoice("reduce", reduce, 2, "0 (replace), 1 (add) or 2 (multiply)");

  const bool in_place = plan.AreOneDescriptor(self, out);
  if (index.Count() == 0 && (self.Count() == 0 || in_place)) return;
  plan.Add<ScatterKernel>(self.AtLeast1d(), index.AtLeast1d(), out.AtLeast1d(), axis,
                          static_cast<Reduce>(reduce), element, in_place);
}

}  // namespace

FOOTHILL_OPERATOR(Gather, PlanGather<true>, In(self), Value(dim), In(index, kIndexTypes), Out(out))
FOOTHILL_OPERATOR(ScatterValue, PlanScatter, In(self, kScatterTypes), Value(dim), In(index, kIndexTypes),
                  Value(value), Value(reduce), Out(out, kScatterTypes))
FOOTHILL_OPERATOR(InplaceScatterValue, InPlace(PlanScatter), InOut(selfRef, kScatterTypes), Value(dim),
                  In(index, kIndexTypes), Value(value), Value(reduce))

aclnnStatus for_python::GatherPhaseOne(const aclTensor* self, int64_t dim, const aclTensor* index,
                                       aclTensor* out, uint64_t* workspace_size, aclOpExecutor** executor) {
  const auto plan = [](PlanBuilder& builder, const auto&... accepted) {
    PlanGather<false>(builder, accepted...);
  };
  return PhaseOne(kGatherSignature, plan, workspace_size, executor, self, dim, index, Normalised(out));
}

}  // namespace foothill
