// All that the library asks of BLAS and LAPACK.
#pragma once

#include <cstdint>
#include <string>

namespace foothill::cpu {

// The vendor and version, as far as the library tells.
std::string BlasName();

// Matrices are column-major.
template <class Real>
struct BdsdcArguments {
  int32_t n;
  Real* diagonal;
  Real* above;
  Real* u;  // Null for the singular values alone.
  Real* v_transposed;
  int32_t stride;
  Real* reals;        // 3 n^2 + 4 n of them, or 4 n without vectors.
  int32_t* integers;  // 8 n of them.
};

// LAPACK's divide-and-conquer SVD of a finite upper bidiagonal matrix, on this thread alone. False if it did
// not converge.
template <class Real>
bool Bdsdc(const BdsdcArguments<Real>& arguments);

}  // namespace foothill::cpu
