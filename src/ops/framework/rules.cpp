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

Shape ShapeFrom(Ints lengths, const char* name) {
  Require(
      lengths.size() <= kMaxRank && std::ranges::none_of(lengths, [](int64_t length) { return length < 0; }),
      "{} is {}; expected at most {} lengths, and none negative", name, lengths, kMaxRank);
  Shape shape;
  int64_t count = 1;
  for (const int64_t length : lengths) {
    count = ProductOfLengths(count, length);
    shape.Append(length);
  }
  return shape;
}

bool EndsWith(const Shape& shape, std::span<const int64_t> lengths) {
  return !lengths.empty() && std::ssize(lengths) <= shape.rank &&
         std::ranges::equal(shape.Span().last(lengths.size()), lengths);
}

Shape GroupedShape(const Tensor& self, int64_t samples, int64_t channels, int64_t area, int64_t groups) {
  RequireRank(self, 2);
  const int64_t own_area = self.shape.With(0, 1).With(1, 1).Count();
  Require(samples == self.shape[0] && channels == self.shape[1] && area == own_area,
          "N, C and HxW are {}, {} and {}, but {} has shape {}; expected {}, {} and {}", samples, channels,
          area, self.name, self.shape, self.shape[0], self.shape[1], own_area);
  Require(groups > 0 && channels % groups == 0, "group is {}; expected a divisor of C, which is {}", groups,
          channels);
  return {4, {samples, groups, channels / groups, area}};
}

void RequireBitsFor(const Tensor& mask, int64_t elements) {
  Require(mask.rank() == 1 && mask.Count() >= CeilDiv(elements, 8),
          "{} has shape {}, but there are {} elements; expected rank 1, and at least {} bytes", mask.name,
          mask.shape, elements, CeilDiv(elements, 8));
}

void RequireOneElement(const Tensor& tensor) {
  Require(tensor.Count() == 1, "{} has shape {}; expected one element", tensor.name, tensor.shape);
}

OptionalTensor IfWanted(PlanBuilder& plan, bool is_wanted, const char* name, const OptionalTensor& output,
                        const Shape& shape) {
  if (!is_wanted) return std::nullopt;
  if (!output) RefuseNull({name});
  plan.RequireWritable(*output);
  RequireShape(*output, shape);
  return output;
}

void RequireOutputMask(Flags mask, int outputs) {
  Require(std::ssize(mask) == outputs, "outputMask has {} flags; expected {}", mask.size(), outputs);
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
