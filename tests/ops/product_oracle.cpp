#include "ops/product_oracle.h"

namespace foothill::test {
namespace {

Shape BatchOf(const Shape& shape) {
  return {shape.begin(), shape.end() - std::min<int64_t>(2, std::ssize(shape))};
}

// One matrix for each place in the batch.
std::vector<Real> Matrices(const HostTensor& tensor, Shape batch) {
  const Shape& shape = tensor.shape();
  batch.insert(batch.end(), shape.begin() + std::ssize(BatchOf(shape)), shape.end());
  return RealsOf(Expanded(tensor, batch));
}

}  // namespace

Shape ProductShape(const Shape& left, const Shape& right) {
  Shape shape = BroadcastShape(BatchOf(left), BatchOf(right));
  if (left.size() > 1) shape.push_back(left.rbegin()[1]);
  if (right.size() > 1) shape.push_back(right.back());
  return shape;
}

Expected Product(const HostTensor& left, const HostTensor& right) {
  const Shape batch = BroadcastShape(BatchOf(left.shape()), BatchOf(right.shape()));
  const int64_t rows = left.shape().size() > 1 ? left.shape().rbegin()[1] : 1;
  const int64_t terms = left.shape().back();
  const int64_t columns = right.shape().size() > 1 ? right.shape().back() : 1;
  const std::vector<Real> a = Matrices(left, batch);
  const std::vector<Real> b = Matrices(right, batch);
  Estimate estimate(ProductShape(left.shape(), right.shape()));
  for (int64_t i = 0; i < Count(batch) * rows * columns; ++i) {
    const int64_t row = i / columns;
    const int64_t first = row / rows * terms * columns + i % columns;
    Sum sum;
    for (int64_t k = 0; k < terms; ++k) sum.Add(a[row * terms + k] * b[first + k * columns]);
    estimate.Set(i, sum.total, sum.FloatError());
  }
  return estimate;
}

Expected QuantisedProduct(const Values& arguments) {
  const int64_t terms = arguments[1].tensor().shape()[0];
  const int64_t columns = arguments[1].tensor().shape()[1];
  const int64_t group = arguments[7].integer > 0 ? arguments[7].integer : terms;
  const auto spread = [](const Value& factors, const Shape& shape) {
    return factors.tensors.empty() ? std::vector<Real>(Count(shape))
                                   : RealsOf(Expanded(factors.tensor(), shape));
  };
  const std::vector<Real> scale = spread(arguments[2], {(terms + group - 1) / group, columns});
  const std::vector<Real> offset = spread(arguments[3], {(terms + group - 1) / group, columns});
  const std::vector<Real> bias = spread(arguments[6], {1, columns});
  const std::vector<Real> x = RealsOf(arguments[0].tensor());
  std::vector<Real> weight = RealsOf(arguments[1].tensor());
  for (int64_t i = 0; i < terms * columns; ++i) {
    const int64_t factor = i / columns / group * columns + i % columns;
    weight[i] = (weight[i] + offset[factor]) * scale[factor];
  }
  const int64_t rows = arguments[0].tensor().shape()[0];
  Estimate estimate({rows, columns});
  for (int64_t i = 0; i < rows * columns; ++i) {
    Sum sum;
    sum.Add(bias[i % columns]);
    Real error = 0;  // From a weight that is beyond a float's range.
    for (int64_t k = 0; k < terms; ++k) {
      const Real factor = x[i / columns * terms + k];
      const Real size = std::fabs(weight[k * columns + i % columns]);
      sum.Add(factor * weight[k * columns + i % columns]);
      error += size > FLT_MAX ? INFINITY : size < FLT_MIN ? FLT_TRUE_MIN * std::fabs(factor) : 0;
    }
    estimate.Set(i, sum.total, sum.FloatError() + error);
  }
  return estimate;
}

}  // namespace foothill::test
