#include "aclnnop/aclnn_scatter.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr TypeSet kScatterTypes = kAllTypes - kWideUnsignedTypes;

constexpr Signature kScatterValue{"aclnnScatterValue",
                                  {{"self", kScatterTypes},
                                   {"dim"},
                                   {"index", kIndexTypes},
                                   {"value", kAllTypes},
                                   {"reduce"},
                                   {"out", kScatterTypes}}};

constexpr Signature kInplaceScatterValue{
    "aclnnInplaceScatterValue",
    {{"selfRef", kScatterTypes}, {"dim"}, {"index", kIndexTypes}, {"value", kAllTypes}, {"reduce"}}};

void PlanScatter(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index, const Scalar& value,
                 int64_t reduce, const Tensor& out) {
  RequireSameType(out, self);
  if (out.AtLeast1d().shape != self.AtLeast1d().shape) RequireShape(out, self.shape, self);
  const int axis = Axis(dim, self);
  RequireIndexFits(index, self, axis);
  const Scalar element = ValueFor(self, value);
  Require(0 <= reduce && reduce <= 2, "reduce is {}; expected 0 (replace), 1 (add) or 2 (multiply)", reduce);

  plan.Write(out);
  if (index.Count() == 0 && (self.Count() == 0 || self.slot == out.slot)) return;
  plan.Add<ScatterKernel>(plan.Read(self, &out).AtLeast1d(), plan.Read(index).AtLeast1d(), out.AtLeast1d(),
                          axis, static_cast<Reduce>(reduce), element);
}

void PlanScatterInPlace(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& index,
                        const Scalar& value, int64_t reduce) {
  PlanScatter(plan, self, dim, index, value, reduce, self);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnScatterValueGetWorkspaceSize(const aclTensor* self, int64_t dim, const aclTensor* index,
                                              const aclScalar* value, int64_t reduce, aclTensor* out,
                                              uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kScatterValue, foothill::PlanScatter, workspaceSize, executor, self, dim, index,
                  value, reduce, out);
}

FOOTHILL_PHASE_TWO(aclnnScatterValue, foothill::kScatterValue)

aclnnStatus aclnnInplaceScatterValueGetWorkspaceSize(aclTensor* selfRef, int64_t dim, const aclTensor* index,
                                                     const aclScalar* value, int64_t reduce,
                                                     uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kInplaceScatterValue, foothill::PlanScatterInPlace, workspaceSize, executor,
                  selfRef, dim, index, value, reduce);
}

FOOTHILL_PHASE_TWO(aclnnInplaceScatterValue, foothill::kInplaceScatterValue)
