// Operators that write constants.
#include <algorithm>
#include "aclnnop/aclnn_fill_diagonal.h"
#include "aclnnop/aclnn_fill_tensor.h"

#include "aclnnop/aclnn_eye.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_index_fill_tensor.h"
#include "aclnnop/aclnn_one_hot.h"
#include "aclnnop/aclnn_ones.h"
#include "aclnnop/aclnn_zero.h"
#include "core/view_algebra.h"
#include "ops/framework/operator.h"
#include "ops/framework/term.h"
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
  std::vector<int64_t> positions;
  for (int i = 0; i < std::ssize(index); ++i) {
    Require<ErrorKind::kIndex>(-self.shape[axis] <= index[i] && index[i] < self.shape[axis],
                               "index[{}] is {}, but {} has {} elements along dim {}", i, index[i], self.name,
                               self.shape[axis], axis);
    positions.push_back(index[i] < 0 ? index[i] + self.shape[axis] : index[i]);
  }
  const Scalar element = ValueFor(self, value);
  if (!plan.AreOneDescriptor(self, out)) plan.Copy(self, out);

  // One step for each run of neighbouring positions.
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
  for (const Tensor* value : {&on, &off}) RequireOneElement(*value);
  const int axis = AxisAmong(self.rank() + 1, {"axis"}, dim, self);
  const View labels = Unsqueeze(self, axis);
  RequireShape(out, labels.shape.With(axis, classes));
  const DType type = RequireCommonType({on, off});
  if (out.Count() == 0) return;

  const View numbers = Along(Term::Counting(plan, classes), axis, out.rank());
  const View matches = plan.Temporary(DType::kBool, out.shape);
  AddEquals(plan, labels, numbers, matches, DType::kInt64);
  AddWhere(plan, matches, *Reshape(on, {}), *Reshape(off, {}), out, type);
}

void PlanFillWithTensor(PlanBuilder& plan, const Tensor& self, const Tensor& value) {
  RequireOneElement(value);
  plan.Copy(Broadcast(*Reshape(value, {}), self.shape), self);
}

void PlanFillDiagonal(PlanBuilder& plan, const Tensor& self, const NamedScalar& value, bool wraps) {
  RequireRank(self, 2);
  const std::span lengths = self.shape.Span();
  Require(self.rank() == 2 || std::ranges::count(lengths, lengths[0]) == self.rank(),
          "selfRef has shape {}; above rank 2, expected all lengths to be equal", self.shape);
  const Scalar element = ValueFor(self, value);
  View view = self;
  while (view.rank() > 2) {
    view.strides[0] += view.strides[view.rank() - 1];
    view = Select(view, view.rank() - 1, 0);
  }
  // With `wraps` the diagonal starts again after each square, and one row more.
  const int64_t period = SumOfLengths(lengths[1], 1);
  const int64_t squares = wraps && self.Count() > 0 ? lengths[0] / period : 0;
  if (squares > 0) {
    View diagonals = Split(Slice(view, 0, 0, squares * period), 0, period);
    diagonals.strides[2] += lengths[1] > 1 ? diagonals.strides[1] : 0;
    AddFill(plan, Select(diagonals, 1, 0), element);
  }
  AddFill(plan, Diagonal(Slice(view, 0, squares * period, lengths[0] - squares * period)), element);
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
FOOTHILL_OPERATOR(InplaceFillTensor, PlanFillWithTensor, InOut(selfRef), In(value))
FOOTHILL_OPERATOR(InplaceFillDiagonal, PlanFillDiagonal, InOut(selfRef), Value(fillValue), Value(wrap))

}  // namespace foothill
