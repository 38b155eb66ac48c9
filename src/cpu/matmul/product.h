// The product of two dense matrices, on the calling thread.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

namespace foothill::cpu {

// C = A B, or with `adds`, C += A B. Each matrix is row-major, and its stride is the distance between its
// rows, in elements.
template <class Real>
struct Product {
  int64_t rows;
  int64_t terms;  // At least 1.
  int64_t columns;
  const Real* a;
  int64_t a_stride;
  const Real* b;
  int64_t b_stride;
  Real* c;
  int64_t c_stride;
  bool adds = false;
};

// B is copied to scratch a panel at a time. A panel has at most this many rows, so that it stays in the
// first-level cache.
inline constexpr int64_t kPanelTerms = 128;

constexpr int64_t ProductScratchBytes(int64_t terms) {
  constexpr int64_t kWidestPanelRow = 256;
  return std::min(terms, kPanelTerms) * kWidestPanelRow;
}

// `scratch` is 64-byte aligned. An element's bits depend only on its row of A, its column of B and the SIMD
// target, so a caller may cut a product into tiles as it likes.
void Multiply(const Product<float>& product, std::byte* scratch);
void Multiply(const Product<double>& product, std::byte* scratch);

// For a caller that makes the panels itself. A panel is 64-byte aligned, and its rows follow each other, each
// padded with finite numbers to a whole number of vectors.
struct PanelShape {
  int64_t Pitch(int64_t columns) const { return (columns + lanes - 1) / lanes * lanes; }

  int64_t lanes;
  int64_t most_columns;
};
PanelShape FloatPanelShape();

// B is such a panel.
void MultiplyByPanel(const Product<float>& product);

// Whether this processor multiplies two BF16 sooner than it does two floats.
bool MultipliesPairs();

// Whether some floats, taken as pairs of BF16, hold a number that is so small that a product might underflow.
bool HasTinyPairs(const float* pairs, int64_t rows, int64_t columns, int64_t pitch);

// MultiplyByPanel where each element of A and B is two BF16 terms, if MultipliesPairs(). The quick
// instruction takes subnormal numbers for zeros, so say whether either HasTinyPairs.
void MultiplyPairsByPanel(const Product<float>& product, bool has_tiny);

}  // namespace foothill::cpu
