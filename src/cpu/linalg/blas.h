// All that the library asks of BLAS and LAPACK.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace foothill::cpu {

// The vendor and version, as far as the library tells.
std::string BlasName();

// U and V^T are column-major.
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

// 1 + rho * sum(residues[j]^2 / (poles[j]^2 - x^2)) = 0. The poles ascend from zero, and the residues make a
// unit vector.
struct SecularEquation {
  int32_t count;
  const double* poles;
  const double* residues;
  double rho;
};

// The root that follows pole `index`, unless it did not converge. Gives each pole's difference from it, and
// its sum with it.
std::optional<double> FindRoot(const SecularEquation& equation, int32_t index, double* differences,
                               double* sums);

struct ProductShape {
  int64_t rows;
  int64_t terms;  // At least 1.
  int64_t columns;
  int64_t stride;  // Of all three matrices.
};

// C = A B, for row-major matrices, on this thread alone.
template <class Real>
void Multiply(const ProductShape& shape, const Real* a, const Real* b, Real* c);

}  // namespace foothill::cpu
