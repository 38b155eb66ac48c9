#include "ops/framework/rules.h"

#include "core/convert.h"

namespace foothill {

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
  Require(positions.dtype == DType::kInt64 || self.shape[axis] <= int64_t{1} << 31,
          "{} has type {}, but {} has {} elements along dim {}; expected INT64", positions.name,
          positions.dtype, self.name, self.shape[axis], axis);
}

Scalar ValueFor(const Tensor& tensor, const Scalar& value) {
  Require(!kComplexTypes.Has(value.dtype) || kComplexTypes.Has(tensor.dtype),
          "value has type {}, but {} has type {}; a complex value needs a complex tensor", value.dtype,
          tensor.name, tensor.dtype);
  return ConvertScalar(value, tensor.dtype);
}

}  // namespace foothill
