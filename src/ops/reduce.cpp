// Operators that go along an axis, and combine its elements.
#include "aclnnop/aclnn_argmax.h"
#include "aclnnop/aclnn_cumsum.h"
#include "aclnnop/aclnn_softmax.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"

namespace foothill {
namespace {

void PlanArgMax(PlanBuilder& plan, const Tensor& self, int64_t dim, bool keepdim, const Tensor& out) {
  const int axis = Axis(dim, self);
  Require<ErrorKind::kIndex>(self.shape[axis] > 0,
                             "dim is {}, but self has shape {}; an empty axis has no largest element", dim,
                             self.shape);
  const Shape expected = keepdim ? self.shape.With(axis, 1) : self.shape.Without(axis);
  Require(out.shape == expected,
          "out has shape {}, but self has shape {}, dim is {} and keepdim is {}; expected {}", out.shape,
          self.shape, dim, keepdim, expected);
  RequirePositionsFit(out, self, axis);
  if (out.Count() == 0) return;

  plan.Add<ArgMaxKernel>(self, out.rank() < self.rank() ? Unsqueeze(out, axis) : View(out), axis);
}

void PlanSoftmax(PlanBuilder& plan, const Tensor& self, int64_t dim, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  plan.Add<SoftmaxKernel>(self, out, axis);
}

void PlanCumsum(PlanBuilder& plan, const Tensor& self, int64_t dim, DType dtype, const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  if (out.Count() == 0) return;

  // The kernel converts as it goes, but it computes a half type in float, so rounding to one is a step of its
  // own.
  const bool half = kHalfTypes.Has(dtype);
  const View terms = plan.Converted(self, half ? dtype : self.dtype);
  plan.Produce(out, half ? dtype : out.dtype,
               [&](const View& sums) { plan.Add<CumsumKernel>(terms, sums, axis, ComputedAs(dtype)); });
}

}  // namespace

FOOTHILL_OPERATOR(ArgMax, PlanArgMax, In(self, kRealTypes), Value(dim), Value(keepdim), Out(out, kIndexTypes))
FOOTHILL_OPERATOR(Softmax, PlanSoftmax, In(self, kFloatingTypes), Value(dim), Out(out))
FOOTHILL_OPERATOR(Cumsum, PlanCumsum, In(self), Value(dim), Value(dtype, kAllTypes - TypeSet{DType::kBool}),
                  Out(out))

}  // namespace foothill
