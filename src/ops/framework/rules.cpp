#include "ops/framework/rules.h"

#include "core/convert.h"
#include "core/view_algebra.h"

namespace foothill {

AxisMask DistinctAxes(Ints dims, const Tensor& tensor, const char* name) {
  AxisMask axes = 0;
  for (int i = 0; i < std::ssize(dims); ++i) {
    const int axis = Axis(dims[i], tensor, {name, i});
    Require((axes >> axis & 1) == 0, "{} is {}, which names dim {} twice", name, dims, axis);
    axes |= AxisMask{1} << axis;
  }
  return axes;
}

void RequireMembers(const TensorList& tensors) {
  Require(tensors.size() > 0, "{} is empty; expected at least one tensor", tensors.name);
}

void RequireAddressableLengths(const Tensor& tensor) {
  Require(std::ranges::all_of(tensor.shape.Span(), [](int64_t length) { return length <= int64_t{1} << 60; }),
          "{} has shape {}; expected no length above 2^60", tensor.name, tensor.shape);
}

int64_t SumOfLengths(int64_t a, int64_t b) {
  int64_t sum = 0;
  Require(!__builtin_add_overflow(a, b, &sum), "the lengths {} and {} add up to more than 64 bits hold", a,
          b);
  return sum;
}

int64_t ProductOfLengths(int64_t a, int64_t b) {
  int64_t product = 0;
  Require(!__builtin_mul_overflow(a, b, &product), "the product of the lengths {} and {} overflows 64 bits",
          a, b);
  return product;
}

void RequireRank(const Tensor& tensor, int least, int most) {
  if (least <= tensor.rank() && tensor.rank() <= most) return;
  Refuse("{} has shape {}; expected rank {}", tensor.name, tensor.shape,
         least == most ? std::to_string(least) : fmt::format("{} to {}", least, most));
}

void RequireBroadcastsTo(const Tensor& tensor, const Tensor& target) {
  Require(BroadcastShapes(tensor.shape, target.shape) == target.shape,
          "{} has shape {}, but {} has shape {}; expected a shape that broadcasts to that", tensor.name,
          tensor.shape, target.name, target.shape);
}

void RequireChoice(const char* name, int64_t choice, int64_t last, const char* meanings) {
  Require(0 <= choice && choice <= last, "{} is {}; expected {}", name, choice, meanings);
}

void RequireCubeMathType(int64_t choice) { RequireChoice("cubeMathType", choice, 4, "0 to 4"); }

void RequireAbsent(const char* name, bool is_present) {
  Require(!is_present, "{} is given, but Foothill does not implement it; expected null or 0", name);
}

void RequireIndexFits(const Tensor& index, const Tensor& self, int axis) {
  const Shape index_shape = index.AtLeast1d().shape;
  const Shape self_shape = self.AtLeast1d().shape;
  Require(index_shape.rank == self_shape.rank,
          "index has shape {}, but {} has shape {}; expected the same rank", index.shape, self.name,
          self.shape);
  for (int other = 0; other < self_shape.rank; ++other) {
    Require(other == axis || index_shape[other] <= self_shape[other],
            "index has shape {}, but {} has shape {}; index may be longer only along dim {}", index.shape,
            self.name, self.shape, axis);
  }
}

void RequirePositionsFit(const Tensor& positions, const Tensor& self, int axis) {
  Require<ErrorKind::kType>(positions.dtype == DType::kInt64 || self.shape[axis] <= int64_t{1} << 31,
                            "{} has type {}, but {} has {} elements along dim {}; expected INT64",
                            positions.name, positions.dtype, self.name, self.shape[axis], axis);
}

Scalar ValueFor(const Tensor& tensor, const NamedScalar& value) {
  Require<ErrorKind::kType>(!kComplexTypes.Has(value.dtype) || kComplexTypes.Has(tensor.dtype),
                            "{} has type {}, but {} has type {}; a complex value needs a complex tensor",
                            value.name, value.dtype, tensor.name, tensor.dtype);
  return ConvertScalar(value, tensor.dtype);
}

}  // namespace foothill
