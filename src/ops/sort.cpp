#include "aclnnop/aclnn_sort.h"
#include "ops/lenient.h"
#include "ops/operator.h"

namespace foothill {
namespace {

constexpr Signature kSort{"aclnnSort",
                          {{"self", kRealTypes - TypeSet{DType::kDouble}},
                           {"stable"},
                           {"dim"},
                           {"descending"},
                           {"valuesOut", kRealTypes},
                           {"indicesOut", {DType::kInt64}}}};

constexpr Signature kSortOfAnyReal = [] {
  Signature signature = kSort;
  signature.parameters[0].types = kRealTypes;
  return signature;
}();

void PlanSortOfAnyRank(PlanBuilder& plan, const Tensor& self, bool /*stable*/, int64_t dim, bool descending,
                       const Tensor& values, const Tensor& indices) {
  const int axis = Axis(dim, self);
  RequireShape(values, self.shape, self);
  RequireShape(indices, self.shape, self);
  if (self.Count() == 0) return;

  plan.Write(values);
  plan.Write(indices);
  const View source = plan.Read(self, &values);
  if (self.rank() == 0) {
    plan.Add<SortKernel>(source.AtLeast1d(), values.AtLeast1d(), indices.AtLeast1d(), axis, descending);
  } else {
    plan.Add<SortKernel>(source, values, indices, axis, descending);  // Spares a small call three copies.
  }
}

void PlanSort(PlanBuilder& plan, const Tensor& self, bool stable, int64_t dim, bool descending,
              const Tensor& values, const Tensor& indices) {
  Require(self.rank() >= 1, "self has rank 0; expected 1 to {}", kMaxRank);
  PlanSortOfAnyRank(plan, self, stable, dim, descending, values, indices);
}

}  // namespace

aclnnStatus lenient::SortPhaseOne(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                  aclTensor* values, aclTensor* indices, uint64_t* workspace_size,
                                  aclOpExecutor** executor) {
  return PhaseOne(kSortOfAnyReal, PlanSortOfAnyRank, workspace_size, executor, self, stable, dim, descending,
                  values, indices);
}

}  // namespace foothill

aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                      aclTensor* valuesOut, aclTensor* indicesOut, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
  return PhaseOne(foothill::kSort, foothill::PlanSort, workspaceSize, executor, self, stable, dim, descending,
                  valuesOut, indicesOut);
}

FOOTHILL_PHASE_TWO(aclnnSort, foothill::kSort)
