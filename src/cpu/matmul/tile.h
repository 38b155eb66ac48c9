// One thread's part of a product of matrices of any type and strides. Products, attention and convolution are
// all made of these.
#pragma once

#include <functional>

#include "cpu/matmul/matrix.h"

namespace foothill::cpu {

struct Tile {
  // For any tile that is no larger. It is a multiple of 64, as the scratch's address must be.
  int64_t ScratchBytes() const;

  // c = a b, or with `adds`, c += a b. An element's bits do not depend on how many columns the tile has.
  void Multiply(const Matrix& a, const Weights& b, FloatRows c, bool adds, std::byte* scratch) const;

  // c = a b, where fill(first term, terms, first column, columns, to) makes each part of b as it is needed.
  using FillPanel = std::function<void(int64_t, int64_t, int64_t, int64_t, FloatRows)>;
  void Multiply(const Matrix& a, const FillPanel& fill, FloatRows c, std::byte* scratch) const;

  int64_t rows;
  int64_t terms;
  int64_t columns;
};

// A rough time for a product that reads `weight_bytes` of memory for each weight.
inline double ProductNanoseconds(double rows, double terms, double columns, double weight_bytes) {
  return terms * columns * std::max(0.025 * rows, 0.04 + 0.04 * weight_bytes);
}

}  // namespace foothill::cpu
