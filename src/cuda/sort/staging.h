// Rows that lie side by side are transposed, sorted and transposed back. Sorted where they are, each element
// would cost a memory transaction of its own.
#pragma once

#include <algorithm>

#include "core/layout.h"
#include "core/view_algebra.h"
#include "cuda/sort/scratch_views.h"

namespace foothill::cuda {

struct Staging {
  // Below this, the rows of a block make runs that are long enough.
  static constexpr int64_t kLeastLength = 257;
  static constexpr int64_t kLeastNeighbours = 64;

  static bool Suits(const SortKernel& kernel) {
    const Fibers<1> rows = MakeFibers<1>({&kernel.self}, kernel.axis);
    return rows.length >= kLeastLength && rows.strides[0] != 1 && rows.starts.inner().strides[0] == 1 &&
           rows.starts.inner().size >= kLeastNeighbours;
  }

  Staging(const SortKernel& kernel, const Frame& frame) : views(frame), dense(kernel) {
    const auto with_dense_rows = [&](DType type, Shape shape) {
      const int last = shape.rank - 1;
      std::swap(shape[kernel.axis], shape[last]);
      return SwapAxes(views.Dense(type, shape), kernel.axis, last);
    };
    dense.self = with_dense_rows(kernel.self.dtype, kernel.self.shape);
    dense.indices = with_dense_rows(DType::kInt64, kernel.indices.shape);
    dense.values =
        kernel.with_values ? with_dense_rows(kernel.self.dtype, kernel.values.shape) : dense.indices;
  }

  ScratchViews views;
  SortKernel dense;
};

}  // namespace foothill::cuda
