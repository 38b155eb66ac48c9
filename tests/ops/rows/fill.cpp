#include <algorithm>
#include "aclnnop/aclnn_fill_diagonal.h"
#include "aclnnop/aclnn_fill_tensor.h"
#include "ops/table/composed.h"

#include "aclnnop/aclnn_eye.h"
#include "aclnnop/aclnn_fill_scalar.h"
#include "aclnnop/aclnn_index_fill_tensor.h"
#include "aclnnop/aclnn_one_hot.h"
#include "aclnnop/aclnn_ones.h"
#include "aclnnop/aclnn_zero.h"
#include "ops/table/draws.h"

namespace foothill::test {
namespace {

Values JustSelf(Random& random, const Trial& trial) { return {In(Self(random, trial))}; }
Values SelfAndValue(Random& random, const Trial& trial) {
  return {In(Self(random, trial)), FillValue(random, trial)};
}

HostTensor FilledWith(const HostTensor& self, const HostTensor& value) {
  return Rearranged(
      self, self.shape(), [](Shape& /*position*/) { return false; }, value);
}

Behaviour FillsWith(Real value) {
  return Moves(JustSelf, [=](const Values& a) {
    return FilledWith(a[0].tensor(), Scalar(a[0].tensor().type(), value));
  });
}

HostTensor Filled(const Values& a) { return FilledWith(a[0].tensor(), a[1].tensor()); }

Values DrawIndexFill(Random& random, const Trial& trial) {
  const int64_t length = Fibers(trial.shape, trial.dim).length;
  Shape index(length == 0 ? 0 : trial.mixed ? random.Between(0, 12) : 2);
  for (int64_t& position : index) position = random.Between(0, length - 1);
  return {In(Self(random, trial)), trial.dim, index, FillValue(random, trial)};
}

HostTensor IndexFilled(const Values& a) {
  const Shape& shape = a[0].tensor().shape();
  const auto keeps = [&](Shape& position) {
    return std::count(a[2].ints.begin(), a[2].ints.end(),
                      shape.empty() ? 0 : position[AxisOf(shape, a[1].integer)]) == 0;
  };
  return Rearranged(a[0].tensor(), shape, keeps, a[3].tensor());
}

Values DrawEye(Random& /*random*/, const Trial& trial) {
  const Shape shape = WithRank(trial.shape, 2, 2);
  return {shape[0], shape[1]};
}

HostTensor Eye(const Values& a) {
  const auto on_diagonal = [](Shape& position) { return position[0] == position[1]; };
  return Rearranged(Scalar(ACL_INT8, 1), {a[0].integer, a[1].integer}, on_diagonal, Scalar(ACL_INT8, 0));
}

// Some labels are out of range.
Values DrawOneHot(Random& random, const Trial& trial) {
  Shape shape = WithRank(trial.shape, trial.mixed ? 1 : 2);
  const int64_t dim = DimIn(shape, trial.dim);
  const int64_t classes = shape[AxisOf(shape, dim)];
  shape.erase(shape.begin() + AxisOf(shape, dim));
  HostTensor labels(trial.mixed ? random.Pick(IntegralTypes()) : ACL_INT64, shape);
  for (int64_t i = 0; i < labels.size(); ++i) labels.Set(i, static_cast<Real>(random.Between(-1, classes)));
  return {In(labels, IntegralTypes()), classes, In(Self(random, trial, {1})), In(Self(random, trial, {1})),
          dim};
}

HostTensor OneHot(const Values& a) {
  const HostTensor& labels = a[0].tensor();
  Shape shape = labels.shape();
  const size_t axis = a[4].integer < 0 ? a[4].integer + shape.size() + 1 : a[4].integer;
  shape.insert(shape.begin() + axis, a[1].integer);
  HostTensor result(a[2].tensor().type(), shape);
  const Fibers fibers(shape, axis);
  for (int64_t fiber = 0; fiber < fibers.count; ++fiber) {
    for (int64_t j = 0; j < fibers.length; ++j)
      result.Assign(fibers.At(fiber, j), a[labels.Get(fiber).real() == j ? 2 : 3].tensor(), 0);
  }
  return result;
}

Values SelfAndElement(Random& random, const Trial& trial) {
  return {In(Self(random, trial)), In(Self(random, trial, {1}))};
}

Values DrawFillDiagonal(Random& random, const Trial& trial) {
  const Shape shape = trial.shape.size() > 2 ? Shape(trial.shape.size(), std::min<int64_t>(trial.shape[0], 2))
                                             : WithRank(trial.shape, 2);
  return {In(Self(random, trial, shape)), FillValue(random, trial), trial.mixed && random.OneIn(2)};
}

HostTensor FillDiagonal(const Values& a) {
  const Shape& shape = ShapeOf(a[0]);
  const auto is_kept = [&](const Shape& position) {
    Shape wrapped = position;
    if (a[2].integer != 0) wrapped[0] %= shape[1] + 1;
    return std::ranges::count(wrapped, wrapped[0]) != std::ssize(wrapped);
  };
  return Rearranged(a[0].tensor(), shape, is_kept, a[1].tensor());
}

}  // namespace

std::vector<Row> FillRows() {
  return {
      ROW(InplaceZero, (aclTensor * selfRef), FillsWith(0)),
      ROW(InplaceOne, (const aclTensor* selfRef), FillsWith(1)),
      ROW(InplaceFillScalar, (aclTensor * selfRef, const aclScalar* value),
          Moves(SelfAndValue, Filled).Exercising(Routes::kBlocks)),
      ROW(IndexFillTensor,
          (const aclTensor* self, int64_t dim, const aclIntArray* index, const aclScalar* value,
           aclTensor* out),
          Moves(DrawIndexFill, IndexFilled)),
      ROW(InplaceIndexFillTensor,
          (aclTensor * selfRef, int64_t dim, const aclIntArray* index, const aclScalar* value),
          Moves(DrawIndexFill, IndexFilled)),
      ROW(Eye, (int64_t n, int64_t m, aclTensor * out), Moves(DrawEye, Eye)),
      ROW(OneHot,
          (const aclTensor* self, int numClasses, const aclTensor* onValue, const aclTensor* offValue,
           int64_t axis, aclTensor* out),
          Moves(DrawOneHot, OneHot, /*workspace_bytes=*/9)),
      ROW(InplaceFillTensor, (aclTensor * selfRef, const aclTensor* value),
          Moves(SelfAndElement, [](const Values& a) { return FilledWith(a[0].tensor(), a[1].tensor()); })),
      ROW(InplaceFillDiagonal, (aclTensor * selfRef, const aclScalar* fillValue, bool wrap),
          Moves(DrawFillDiagonal, FillDiagonal)),
  };
}

}  // namespace foothill::test
