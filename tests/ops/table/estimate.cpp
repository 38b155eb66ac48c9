#include "ops/table/estimate.h"

namespace foothill::test {

std::vector<Real> RealsOf(const HostTensor& tensor) {
  std::vector<Real> reals(tensor.size());
  for (int64_t i = 0; i < tensor.size(); ++i) reals[i] = tensor.Get(i).real();
  return reals;
}

Shape PositionOf(int64_t index, const Shape& shape) {
  Shape position(shape.size());
  for (size_t d = shape.size(); d-- > 0; index /= shape[d]) position[d] = index % shape[d];
  return position;
}

int64_t IndexOf(const Shape& position, const Shape& shape) {
  int64_t index = 0;
  for (size_t d = 0; d < shape.size(); ++d) index = index * shape[d] + position[d];
  return index;
}

void Estimate::Set(int64_t i, Real truth, Real error, Real imaginary_truth, Real imaginary_error) {
  const auto bound = [](Real value, Real distance, Real sign) {
    if (std::isnan(value)) return value;
    return std::isfinite(distance) ? value + sign * distance : sign * INFINITY;
  };
  low_.Set(i, {bound(truth, error, -1), bound(imaginary_truth, imaginary_error, -1)});
  high_.Set(i, {bound(truth, error, 1), bound(imaginary_truth, imaginary_error, 1)});
}

Value Optional(Random& random, const Trial& trial, Value value) {
  value.optional = true;
  if (trial.mixed && random.OneIn(3)) value.tensors.clear();
  return value;
}

Value Absent() {
  Value value;
  value.optional = true;
  return value;
}

Value FloatInput(Random& random, const Trial& trial, const Shape& shape) {
  return In(RandomTensor(random, SecondType(random, trial, kFloatOrHalf), shape, trial.data), kFloatOrHalf);
}

}  // namespace foothill::test
