// The rules on arguments that several operators share.
#pragma once

#include "plan/builder.h"

namespace foothill {

// The axis that `dim` names, counting from the end if it is negative. A 0-d tensor acts as shape [1].
inline int Axis(int64_t dim, const Tensor& tensor) {
  const int rank = std::max(tensor.rank(), 1);
  Require(-rank <= dim && dim < rank, "dim is {}, but {} has shape {}; expected {} to {}", dim, tensor.name,
          tensor.shape, -rank, rank - 1);
  return static_cast<int>(dim < 0 ? dim + rank : dim);
}

inline void RequireSameType(const Tensor& tensor, const Tensor& model) {
  Require(tensor.dtype == model.dtype, "{} has type {}, but {} has type {}; expected the same", tensor.name,
          tensor.dtype, model.name, model.dtype);
}

// `expected` follows from the shape of `source`.
inline void RequireShape(const Tensor& tensor, const Shape& expected, const Tensor& source) {
  Require(tensor.shape == expected, "{} has shape {}, but {} has shape {}; expected {}", tensor.name,
          tensor.shape, source.name, source.shape, expected);
}

// `index` names elements of `self` along `axis`.
void RequireIndexFits(const Tensor& index, const Tensor& self, int axis);

// `positions` can hold any position along self's `axis`.
void RequirePositionsFit(const Tensor& positions, const Tensor& self, int axis);

// The type in which a kernel must see a tensor whose values are to pass through `type`. Kernels convert as
// they go, but they compute the half types in float, so rounding to one of those is a step of its own.
inline DType TypeForKernel(const Tensor& tensor, DType type) {
  return kHalfTypes.Has(type) ? type : tensor.dtype;
}

// `value` as an element of `tensor`.
Scalar ValueFor(const Tensor& tensor, const Scalar& value);

}  // namespace foothill
