// An SVD as the routes see it: never wide, since a wide matrix is solved as its conjugate transpose.
#pragma once

#include <cstddef>
#include <cstdint>
#include <tuple>

#include "core/arena.h"
#include "core/layout.h"
#include "kernels/linalg/jacobi.h"

namespace foothill::cpu::svd {

struct Dimensions {
  bool with_vectors() const { return u_columns > 0; }

  int64_t rows;
  int64_t columns;    // At most `rows`.
  int64_t u_columns;  // `columns` or `rows`; or 0, for the singular values alone.
};

// The next odd number of cache lines, in elements. Rows that far apart do not compete for the same cache
// sets.
template <class Real>
constexpr int64_t OddLines(int64_t elements) {
  constexpr int64_t kLine = 64 / sizeof(Real);
  return (CeilDiv(elements, kLine) | 1) * kLine;
}

// Strides count elements.
template <class T>
struct Matrix {
  T& operator()(int64_t i, int64_t j) const { return data[i * row_stride + j * column_stride]; }

  // The part from element (i, j) on.
  Matrix From(int64_t i, int64_t j) const { return {&(*this)(i, j), row_stride, column_stride}; }
  Matrix Transposed() const { return {data, column_stride, row_stride}; }

  T* data = nullptr;
  int64_t row_stride = 0;
  int64_t column_stride = 0;
};

template <class T>
struct Problem {
  Matrix<T> a;
  bool conjugate;   // Whether the matrix is the conjugate of what `a` holds.
  Matrix<T> sigma;  // One row.
  Matrix<T> u;
  Matrix<T> v;
};

template <class T>
struct Batch {
  // `offsets` come from `nest`.
  Problem<T> At(const Offsets<4>& offsets) const {
    Problem<T> problem = first;
    problem.a.data += offsets[0];
    problem.sigma.data += offsets[1];
    problem.u.data += offsets[2];
    problem.v.data += offsets[3];
    return problem;
  }

  Dimensions size;
  Problem<T> first;
  Nest<4> nest;
};

// A route's entry points for each element type, on one SIMD target.
template <template <class> class Route>
using PerType = std::tuple<Route<float>, Route<double>, Route<Complex<float>>, Route<Complex<double>>>;

// Hands out scratch memory, region after region. Without any memory, the same calls measure how much they
// need.
class Scratch {
 public:
  explicit Scratch(std::byte* memory = nullptr) : base_(reinterpret_cast<uintptr_t>(memory)) {}

  template <class T>
  T* Take(int64_t rows, int64_t columns = 1) {
    return reinterpret_cast<T*>(base_ + arena_.Reserve(rows, columns * static_cast<int64_t>(sizeof(T))));
  }

  int64_t used() const { return arena_.size(); }

 private:
  uintptr_t base_;
  Arena arena_;
};

// Room for several of a class that lives in scratch memory: one for each thread, say.
template <class Tenant>
class Regions {
 public:
  // Each has room for Tenant(scratch, sizes...).
  template <class... Sizes>
  Regions(Scratch& scratch, int64_t count, Sizes... sizes) {
    Scratch measure;
    const Tenant largest(measure, sizes...);
    bytes_ = measure.used();
    memory_ = scratch.Take<std::byte>(count, bytes_);
  }

  template <class... Sizes>
  Tenant At(int64_t index, Sizes... sizes) const {
    Scratch scratch(memory_ + index * bytes_);
    return Tenant(scratch, sizes...);
  }

 private:
  int64_t bytes_;
  std::byte* memory_;
};

}  // namespace foothill::cpu::svd
