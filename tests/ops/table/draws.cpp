#include "ops/table/draws.h"

#include <algorithm>

namespace foothill::test {

Types NumberTypes() {
  Types types = RealTypes();
  std::erase(types, ACL_BOOL);
  return types;
}

Types IntegralTypes() {
  Types types = RealTypes();
  std::erase_if(types, [](aclDataType type) { return !Info(type).IsIntegral(); });
  return types;
}

Types IntegerTypes() {
  Types types = IntegralTypes();
  std::erase(types, ACL_BOOL);
  return types;
}

Types OrderedTypes() {
  Types types = RealTypes();
  std::erase(types, ACL_UINT64);
  return types;
}

Types Joined(Types first, const Types& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

HostTensor Self(Random& random, const Trial& trial) { return Self(random, trial, trial.shape); }
HostTensor Self(Random& random, const Trial& trial, const Shape& shape) {
  return RawTensor(random, trial.type, shape, trial.data);
}

aclDataType SecondType(Random& random, const Trial& trial, const Types& types) {
  return trial.mixed && random.OneIn(2) ? random.Pick(types) : trial.type;
}

Shape SecondShape(Random& random, const Trial& trial) {
  if (!trial.mixed || random.OneIn(3)) return trial.shape;
  Shape shape(trial.shape.begin() + (random.OneIn(2) ? 0 : random.Between(0, std::ssize(trial.shape))),
              trial.shape.end());
  for (int64_t& size : shape)
    if (random.OneIn(2)) size = 1;
  return shape;
}

Value FillValue(Random& random, const Trial& trial) {
  const Types types = Info(trial.type).family == Family::kComplex ? NumericTypes() : RealTypes();
  return In(RandomTensor(random, SecondType(random, trial, types), {}, trial.data), types);
}

Shape WithRank(const Shape& shape, size_t least, size_t most) {
  Shape result = shape;
  if (result.size() < least) result.insert(result.begin(), least - result.size(), 1);
  for (; result.size() > most; result.erase(result.begin())) result[1] *= result[0];
  return result;
}

Shape ImageShape(const Trial& trial, size_t least, size_t most, size_t filled) {
  Shape shape = WithRank(trial.shape, least, most);
  for (size_t d = shape.size() - filled; d < shape.size(); ++d) {
    if (shape[d] == 0) shape[0] = std::exchange(shape[d], 1);
  }
  return shape;
}

int64_t DimIn(const Shape& shape, int64_t dim) {
  const int64_t axes = std::max<int64_t>(std::ssize(shape), 1);
  return std::clamp(dim, -axes, axes - 1);
}

size_t AxisOf(const Shape& shape, int64_t dim) {
  return dim < 0 ? dim + std::max<int64_t>(std::ssize(shape), 1) : dim;
}

Shape BroadcastShape(Shape a, Shape b) {
  if (a.size() < b.size()) std::swap(a, b);
  for (size_t d = 0, lead = a.size() - b.size(); d < b.size(); ++d)
    if (b[d] != 1) a[lead + d] = b[d];
  return a;
}

HostTensor Expanded(const HostTensor& source, const Shape& shape) {
  if (source.shape() == shape) return source;
  const Shape dense = DenseStrides(source.shape());
  Shape strides(shape.size() - dense.size());
  for (size_t d = 0; d < dense.size(); ++d) strides.push_back(source.shape()[d] == 1 ? 0 : dense[d]);
  HostTensor result(source.type(), shape);
  ForEachOffset(shape, strides, [&](int64_t i, int64_t offset) { result.Assign(i, source, offset); });
  return result;
}

HostTensor Rearranged(const HostTensor& source, const Shape& shape,
                      const std::function<bool(Shape& position)>& find, const HostTensor& fill) {
  HostTensor result(source.type(), shape);
  const Shape strides = DenseStrides(source.shape());
  Shape position;
  for (int64_t i = 0; i < result.size(); ++i) {
    position.resize(shape.size());
    for (int64_t d = std::ssize(shape) - 1, rest = i; d >= 0; rest /= shape[d--])
      position[d] = rest % shape[d];
    if (!find(position)) {
      result.Assign(i, fill, 0);
      continue;
    }
    int64_t from = 0;
    for (size_t d = 0; d < strides.size(); ++d) from += position.at(d) * strides[d];
    Require(0 <= from && from < source.size(), "the oracle reads outside its source");
    result.Assign(i, source, from);
  }
  return result;
}

Behaviour Moves(const std::function<Values(Random& random, const Trial& trial)>& draw,
                const std::function<HostTensor(const Values& arguments)>& result, int64_t workspace_bytes) {
  const auto with_output = [=](const Row& /*row*/, Random& random, const Trial& trial) {
    Values values = draw(random, trial);
    values.push_back(Out(trial.out_type.value_or(trial.type), result(values).shape()));
    return values;
  };
  const auto expect = [=](const Row& /*row*/, const Values& arguments) {
    Expected expected{result(arguments)};
    for (const Value& argument : arguments) {
      for (const HostTensor& tensor : argument.tensors)
        expected.any_nan |= tensor.type() != expected.value.type();
    }
    return std::vector{expected};
  };
  return {.types = NumericTypes(), .draw = with_output, .expect = expect, .workspace_bytes = workspace_bytes};
}

}  // namespace foothill::test
