#include "aclnnop/aclnn_argmax.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

constexpr Signature kArgMax{"aclnnArgMax",
                            {{"self", kRealTypes}, {"dim"}, {"keepdim"}, {"out", kIndexTypes}}};

// `out` with self's rank: it has length 1 along `axis`.
View KeepingAxis(const View& out, const Shape& self, int axis) {
  View view = out;
  view.shape = self.With(axis, 1);
  if (out.rank() < self.rank) std::rotate(&view.strides[axis], &view.strides.back(), view.strides.end());
  return view;
}

void PlanArgMax(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keepdim, const Tensor& out) {
  const int axis = Axis(dim, self);
  Require(self.shape[axis] > 0, "dim is {}, but self has shape {}; an empty axis has no largest element", dim,
          self.shape);
  const Shape expected = keepdim ? self.shape.With(axis, 1) : self.shape.Without(axis);
  Require(out.shape == expected,
          "out has shape {}, but self has shape {}, dim is {} and keepdim is {}; expected {}", out.shape,
          self.shape, dim, keepdim, expected);
  RequirePositionsFit(out, self, axis);
  if (out.Count() == 0) return;

  plan.Write(out);
  plan.Add<ArgMaxKernel>(plan.Read(self), KeepingAxis(out, self.shape, axis), axis);
}

}  // namespace
}  // namespace foothill

aclnnStatus aclnnArgMaxGetWorkspaceSize(const aclTensor* self, int64_t dim, bool keepdim, aclTensor* out,
                                        uint64_t* workspaceSize, aclOpExecutor** executor) {
  return PhaseOne(foothill::kArgMax, foothill::PlanArgMax, workspaceSize, executor, self, dim, keepdim, out);
}

FOOTHILL_PHASE_TWO(aclnnArgMax, foothill::kArgMax)
