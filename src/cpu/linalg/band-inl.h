// Takes an upper band matrix to a bidiagonal one with the same singular values.
//
// A sweep clears one row beyond its second element. That fills a block on the diagonal, whose first column is
// cleared, which fills the block to its right, and so on down the band. The rest of each bulge is left to the
// sweeps that follow.

#if defined(FOOTHILL_CPU_SVD_BAND_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_BAND_INL_H_
#undef FOOTHILL_CPU_SVD_BAND_INL_H_
#else
#define FOOTHILL_CPU_SVD_BAND_INL_H_
#endif

#include "cpu/linalg/reflectors-inl.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// Diagonals above the main one: whole vectors on every target, and whole tiles of a product's rows.
inline constexpr int64_t kBandWidth = 48;

template <class Real>
class Band {
 public:
  // Zeros follow the matrix, so that every block is whole.
  Band(Scratch& scratch, int64_t n)
      : n_(n),
        elements_(scratch.Take<Real>(n + 2 * kBandWidth, kStride + 1)),
        reflector_(scratch, 1, kBandWidth) {}

  // For the caller to fill. Each row has room from kBandWidth columns before the diagonal to twice that
  // after.
  Matrix<Real> Cleared() const {
    std::fill_n(elements_, (n_ + 2 * kBandWidth) * (kStride + 1), Real{0});
    return At(0, 0);
  }

  void Bidiagonalize(Real* diagonal, Real* above) const {
    reflector_.Clear();
    for (int64_t sweep = 0; sweep < n_; ++sweep) {
      for (int64_t row = sweep, block = sweep + 1; block < n_; row = block, block += kBandWidth) {
        Clear(At(row, block));
        ReflectRows(At(row + 1, block), block + kBandWidth - row - 1);
        Clear(At(block, block).Transposed());
        ReflectColumns(At(block, block + 1));
        ReflectColumns(At(block, block + 1 + kBandWidth));
      }
      diagonal[sweep] = At(sweep, sweep)(0, 0);
      above[sweep] = At(sweep, sweep)(0, 1);
    }
  }

 private:
  static constexpr int64_t kStride = 3 * kBandWidth + 16;
  static constexpr int kVectors = kBandWidth / kLanes<Real>;
  static constexpr Tag<Real> kTag = {};

  Matrix<Real> At(int64_t i, int64_t j) const { return {elements_ + i * kStride + j, kStride, 1}; }

  // Makes the reflector that leaves only the first of a row's kBandWidth elements.
  HWY_INLINE void Clear(const Matrix<Real>& row) const {
    const Row<Real> x = reflector_.vector(0);
    for (int64_t j = 0; j < kBandWidth; ++j) x.Set(j, std::exchange(row(0, j), Real{0}));
    row(0, 0) = reflector_.Make(0, 0);
  }

  // Multiplies some rows by it from the right.
  HWY_NOINLINE void ReflectRows(const Matrix<Real> block, int64_t rows) const {
    const Vector<Real> tau = Splat(reflector_.tau(0));
    Vector<Real> v[kVectors];
    for (int j = 0; j < kVectors; ++j) v[j] = reflector_.vector(0).Load(j * kLanes<Real>);
    for (Real* row = block.data; rows > 0; --rows, row += kStride) {
      Vector<Real> x[kVectors];
      Vector<Real> dot = hn::Zero(kTag);
      for (int j = 0; j < kVectors; ++j) {
        x[j] = hn::LoadU(kTag, row + j * kLanes<Real>);
        dot = hn::MulAdd(x[j], v[j], dot);
      }
      dot = hn::Mul(Total<Real>(dot), tau);
      for (int j = 0; j < kVectors; ++j)
        hn::StoreU(hn::NegMulAdd(dot, v[j], x[j]), kTag, row + j * kLanes<Real>);
    }
  }

  // Multiplies a square block by it from the left.
  HWY_NOINLINE void ReflectColumns(const Matrix<Real> block) const {
    const Real* v = reflector_.vector(0).parts;
    Vector<Real> sums[2][kVectors];  // Of even rows and of odd ones, so that the additions overlap.
    for (auto& half : sums) std::fill_n(half, kVectors, hn::Zero(kTag));
    for (int64_t i = 0; i < kBandWidth; i += 2) {
      for (int odd = 0; odd < 2; ++odd) {
        const Real* row = block.data + (i + odd) * kStride;
        for (int j = 0; j < kVectors; ++j)
          sums[odd][j] = hn::MulAdd(Splat(v[i + odd]), hn::LoadU(kTag, row + j * kLanes<Real>), sums[odd][j]);
      }
    }
    for (int j = 0; j < kVectors; ++j)
      sums[0][j] = hn::Mul(hn::Add(sums[0][j], sums[1][j]), Splat(reflector_.tau(0)));
    for (int64_t i = 0; i < kBandWidth; ++i) {
      const Vector<Real> factor = Splat(v[i]);
      for (int j = 0; j < kVectors; ++j) {
        Real* at = block.data + i * kStride + j * kLanes<Real>;
        hn::StoreU(hn::NegMulAdd(factor, sums[0][j], hn::LoadU(kTag, at)), kTag, at);
      }
    }
  }

  int64_t n_;
  Real* elements_;
  Reflectors<Real> reflector_;
};

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
