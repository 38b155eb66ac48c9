// Small matrices: one for each thread, by the same Jacobi method as on the CPU.
#pragma once

#include "cuda/linalg/svd_batch.h"
#include "cuda/loops/atomics.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

// The most elements in A or U that a thread holds. More would crowd other threads' out of the cache.
inline constexpr int kMostThreadElements = 64;

inline bool FitsInThread(const SvdSize& size) {
  return size.rows <= kMostThreadElements &&
         size.rows * std::max(size.columns, size.u_columns) <= kMostThreadElements;
}

template <class T>
struct SolveInThread {
  static constexpr uint32_t kThreadsPerBlock = 64;
  static constexpr bool kNeedsManyRegisters = true;
  static constexpr int kMostColumns = 8;
  static_assert(kMostColumns * kMostColumns == kMostThreadElements);

  FOOTHILL_HOST_DEVICE void operator()(int64_t matrix) const {
    using Real = LaneOf<T>;
    const auto rows = static_cast<int>(batch.size().rows);
    const auto columns = static_cast<int>(batch.size().columns);
    const auto u_columns = static_cast<int>(batch.size().u_columns);
    const auto start = batch.StartOf(matrix);
    T a[kMostThreadElements];
    T v[kMostThreadElements];
    Real sigma[kMostColumns];
    Real places[kMostColumns];
    for (int i = 0; i < rows; ++i) {
      for (int j = 0; j < columns; ++j) a[j * rows + i] = batch.A(start, i, j);
    }
    if (!one_lane::Jacobi<OneLane<Real>, T>({rows, columns, u_columns, a, v, sigma, places}).Solve()) {
      return AtomicMin(first_failure, matrix);
    }
    for (int j = 0; j < columns; ++j)
      batch.Sigma(start, static_cast<int>(places[j])) = one_lane::FromReal<T>(sigma[j]);
    for (int j = 0; j < u_columns; ++j) {
      const int place = j < columns ? static_cast<int>(places[j]) : j;
      for (int i = 0; i < rows; ++i) batch.U(start, i, place) = a[j * rows + i];
      for (int i = 0; j < columns && i < columns; ++i) batch.V(start, i, place) = v[j * columns + i];
    }
  }

  uint64_t* first_failure;
  SvdBatch<T> batch;
};

}  // namespace foothill::cuda
