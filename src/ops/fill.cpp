// Operators that write constants.
#include <algorithm>

#include "aclnnop/aclnn_eye.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_index_fill_tensor.h"
#include "aclnnop/aclnn_one_hot.h"
#include "aclnnop/aclnn_ones.h"
#include "aclnnop/aclnn_zero.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/steps.h"

namespace foothill {
namespace {

template <int kValue>
void PlanFillWith(PlanBuilder& plan, const Tensor& self) {
  AddFill(plan, self, Number(kValue));
}

void PlanFill(PlanBuilder& plan, const Tensor& self, const NamedScalar& value) {
  AddFill(plan, self, ValueFor(self, value));
}

void PlanEye(PlanBuilder& plan, int64_t n, int64_t m, const Tensor& out) {
  Require(n >= 0 && m >= 0, "n is {} and m is {}; neither may be negative", n, m);
  RequireShape(out, {2, {n, m}});
  AddFill(plan, out, Number(0));
  AddFill(plan, Diagonal(out), Number(1));
}

void PlanIndexFill(PlanBuilder& plan, const Tensor& self, int64_t dim, Ints index, const NamedScalar& value,
                   const Tensor& out) {
  const int axis = Axis(dim, self);
  RequireShape(out, self.shape, self);
  for (int i = 0; i < std::ssize(index); ++i) {
    Require<ErrorKind::kIndex>(0 <= index[i] && index[i] < self.shape[axis],
                               "index[{}] is {}, but {} has {} elements along dim {}", i, index[i], self.name,
                               self.shape[axis], axis);
  }
  const Scalar element = ValueFor(self, value);
  if (!plan.AreOneDescriptor(self, out)) plan.Copy(self, out);

  // One step for each run of neighbouring positions.
  std::vector<int64_t> positions(index.begin(), index.end());
  std::sort(positions.begin(), positions.end());
  for (auto first = positions.begin(); first != positions.end();) {
    auto last = std::adjacent_find(first, positions.end(), [](int64_t a, int64_t b) { return b > a + 1; });
    if (last == positions.end()) --last;
    AddFill(plan, Slice(out, axis, *first, *last - *first + 1), element);
    first = last + 1;
  }
}

void PlanOneHot(PlanBuilder& plan, const Tensor& self, int64_t classes, const Tensor& on, const Tensor& off,
                int64_t dim, const Tensor& out) {
  RequireRank(self, 0, kMaxRank - 1);
  Require(classes >= 0, "numClasses is {}; it may not be negative", classes);
  for (const Tensor* value : {&on, &off})
    Require(value->Count() == 1, "{} has shape {}; expected one element", value->name, value->shape);
  const int axis = AxisAmong(self.rank() + 1, {"axis"}, dim, self);
  const View labels = Unsqueeze(self, axis);
  RequireShape(out, labels.shape.With(axis, classes));
  const DType type = RequireCommonType({on, off});
  if (out.Count() == 0) return;

  View numbers = plan.Temporary(DType::kInt64, {1, {classes}});
  plan.Add<RangeKernel>(RangeKernel{.out = numbers, .integral = true, .integer_step = 1, .step = 1});
  while (numbers.rank() < out.rank() - axis) numbers = Unsqueeze(numbers, 1);
  const View matches = plan.Temporary(DType::kBool, out.shape);
  AddEquals(plan, labels, numbers, matches, DType::kInt64);
  AddWhere(plan, matches, *Reshape(on, {}), *Reshape(off, {}), out, type);
}

}  // namespace

FOOTHILL_OPERATOR(InplaceZero, PlanFillWith<0>, InOut(selfRef))
FOOTHILL_OPERATOR(InplaceOne, PlanFillWith<1>, InOut(selfRef))
FOOTHILL_OPERATOR(InplaceFillScalar, PlanFill, InOut(selfRef), Value(value))
FOOTHILL_OPERATOR(IndexFillTensor, PlanIndexFill, In(self), Value(dim), Value(index), Value(value), Out(out))
FOOTHILL_OPERATOR(InplaceIndexFillTensor, InPlace(PlanIndexFill), InOut(selfRef), Value(dim), Value(index),
                  Value(value))
FOOTHILL_OPERATOR(Eye, PlanEye, Value(n), Value(m), Out(out))
FOOTHILL_OPERATOR(OneHot, PlanOneHot, In(self, kIntegralTypes), Value(numClasses), In(onValue), In(offValue),
                  Value(axis), Out(out))

}  // namespace foothill
