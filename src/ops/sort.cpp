#include "aclnnop/aclnn_sort.h"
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

void PlanSort(PlanBuilder& plan, const Tensor& self, bool /*stable*/, int64_t dim, bool descending,
              const Tensor& values, const Tensor& indices) {
  Require(self.rank() >= 1, "self has rank 0; expected 1 to {}", kMaxRank);
  const int axis = Axis(dim, self);
  RequireShape(values, self.shape, self);
  RequireShape(indices, self.shape, self);
  if (self.Count() == 0) return;

  plan.Write(values);
  plan.Write(indices);
  plan.Add<SortKernel>(plan.Read(self, &values), values, indices, axis, descending);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnSortGetWorkspaceSize(const aclTensor* self, bool stable, int64_t dim, bool descending,
                                      aclTensor* valuesOut, aclTensor* indicesOut, uint64_t* workspaceSize,
                                      aclOpExecutor** executor) {
  return PhaseOne(foothill::kSort, foothill::PlanSort, workspaceSize, executor, self, stable, dim, descending,
                  valuesOut, indicesOut);
}

FOOTHILL_PHASE_TWO(aclnnSort, foothill::kSort)
