// The SVD of a real upper bidiagonal matrix, B = U diag(sigma) V^T.
#pragma once

#include "cpu/linalg/divide_and_conquer.h"
#include "cpu/linalg/problem.h"

namespace foothill::cpu::svd {

template <class Real>
class BidiagonalSvd {
 public:
  BidiagonalSvd(Scratch& scratch, int64_t n, bool with_vectors, int workers);

  // Fill in both, with finite numbers. Solve turns the diagonal into the singular values, descending.
  Real* diagonal() const { return diagonal_; }
  Real* above() const { return above_; }

  // Tries the faster of two methods and then the other, and reports a data fault if neither converges.
  void Solve();

  const Matrix<Real>& u() const { return u_; }
  const Matrix<Real>& v() const { return v_; }

 private:
  bool Iterate();

  int64_t n_;
  bool with_vectors_;
  bool divides_;
  int slices_;
  int64_t stride_;
  Real* diagonal_;
  Real* above_;
  Matrix<Real> u_;
  Matrix<Real> v_;
  double* copies_;  // Of the matrix: one for each slice.
  DivideAndConquer<Real> divider_;
};

}  // namespace foothill::cpu::svd
