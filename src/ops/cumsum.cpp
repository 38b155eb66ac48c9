#include "aclnnop/aclnn_cumsum.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kCumsum{
    "aclnnCumsum",
    {{"self", kAllTypes}, {"dim"}, {"dtype", kAllTypes - TypeSet{DType::kBool}}, {"out", kAllTypes}}};

void PlanCumsum(PlanBuilder& plan, const Tensor& self, int64_t dim, DType dtype, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  plan.Write(out);
  const View terms = plan.Converted(plan.Read(self, &out), TypeForKernel(self, dtype));
  plan.Produce(out, TypeForKernel(out, dtype),
               [&](const View& sums) { plan.Add<CumsumKernel>(terms, sums, axis, ComputedAs(dtype)); });
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnCumsumGetWorkspaceSize(const aclTensor* self, int64_t dim, aclDataType dtype, aclTensor* out,
                                        uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kCumsum, foothill::PlanCumsum, workspaceSize, executor, self, dim,
                  static_cast<foothill::DType>(dtype), out);
}

FOOTHILL_PHASE_TWO(aclnnCumsum, foothill::kCumsum)
