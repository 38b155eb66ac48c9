// The route for all but small matrices: Householder reflections down to a real bidiagonal matrix, its SVD,
// and the same reflections back.
#pragma once

#include "cpu/linalg/problem.h"

namespace foothill::cpu::svd {

// Up to `workers` threads share one matrix. Their number does not change the result.
template <class T>
struct HouseholderRoute {
  int64_t (*scratch_bytes)(const Dimensions& size, int workers);
  void (*solve)(const Dimensions& size, const Problem<T>& problem, int workers, std::byte* scratch);
};

const PerType<HouseholderRoute>& HouseholderRoutes();

}  // namespace foothill::cpu::svd
