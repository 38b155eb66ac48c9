// The route for small matrices: one-sided Jacobi, with one matrix in each SIMD lane.
#pragma once

#include "cpu/linalg/problem.h"

namespace foothill::cpu::svd {

template <class T>
struct JacobiRoute {
  int64_t group_size;
  int64_t (*scratch_bytes)(const Dimensions& size);

  // Solves matrices [begin, end) of the batch, which are at most a group. False if one did not converge;
  // nothing is written then.
  bool (*solve)(const Batch<T>& batch, int64_t begin, int64_t end, std::byte* scratch);
};

const PerType<JacobiRoute>& JacobiRoutes();

}  // namespace foothill::cpu::svd
