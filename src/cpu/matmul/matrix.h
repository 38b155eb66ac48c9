// Matrices where they lie, of any strides, and how blocks of them become dense floats.
#pragma once

#include <optional>

#include "plan/plan.h"

namespace foothill::cpu {

// Of FLOAT or a half type, or if it is only read, also of INT8 or INT4. Positions count elements.
struct Matrix {
  // The last two axes of a view of this rank, `origin` elements from its start.
  static Matrix Of(const Frame& frame, const auto& view, int rank, int64_t origin = 0) {
    return {frame.Data(view), view.dtype, origin, view.strides[rank - 2], view.strides[rank - 1]};
  }
  static Matrix OfFloats(float* first, int64_t pitch) { return {first, DType::kFloat, 0, pitch, 1}; }

  // The part that starts at this element.
  Matrix From(int64_t row, int64_t column) const {
    return {data, type, origin + row * row_stride + column * column_stride, row_stride, column_stride};
  }
  Matrix Transposed() const { return {data, type, origin, column_stride, row_stride}; }

  template <class T>
  T* First() const {
    return static_cast<T*>(data) + origin;
  }

  void* data;
  DType type;
  int64_t origin;
  int64_t row_stride;
  int64_t column_stride;
};

// Rows of floats that follow each other.
struct FloatRows {
  float* Row(int64_t row) const { return first + row * pitch; }
  FloatRows From(int64_t row, int64_t column) const { return {Row(row) + column, pitch}; }
  Matrix AsMatrix() const { return Matrix::OfFloats(first, pitch); }

  float* first;
  int64_t pitch;
};

void ReadFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to);
void WriteFloats(FloatRows from, int64_t rows, int64_t columns, const Matrix& to);

// to += from.
void AddFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to);

// A product's right-hand side: a row for each term. If it is quantised, each run of `group` rows has a row of
// scales, and perhaps one of offsets.
struct Weights {
  // Every group starts at a multiple of it.
  static constexpr int64_t kGrain = 32;

  Weights From(int64_t term, int64_t column) const {
    const auto shifted = [&](const std::optional<Matrix>& factors) {
      return factors ? std::optional(factors->From(0, column)) : std::nullopt;
    };
    return {values.From(term, column), shifted(scales), shifted(offsets), group, first_term + term};
  }

  Matrix values;
  std::optional<Matrix> scales = {};
  std::optional<Matrix> offsets = {};
  int64_t group = 0;
  int64_t first_term = 0;  // Counted from the first group's start.
};

// Into a panel, as product.h describes it, whose padding holds zeros. Quantised terms start on a grain.
inline constexpr int64_t kMostPanelTerms = 256;
inline constexpr int64_t kMostWeightColumns = 64;
void ReadWeights(const Weights& from, int64_t terms, int64_t columns, FloatRows to);

}  // namespace foothill::cpu
