#pragma once

#include "support/scene.h"

namespace foothill::test {

inline const std::vector<aclDataType> kSvdTypes = {ACL_FLOAT, ACL_DOUBLE, ACL_COMPLEX64, ACL_COMPLEX128};

enum class Matrix {
  kRandom,
  kZero,
  kConstant,
  kLowRank,
  kSparse,  // Mostly zero, the rest -1 or 1: equal singular values, and zero rows and columns.
  kGraded,  // Rows or columns of widely different sizes.
  kHuge,    // Squares overflow.
  kTiny,    // Squares underflow.
  kSubnormal,
  kNotFinite,  // One NaN or infinity.
};
inline const std::vector<Matrix> kAllMatrices = {
    Matrix::kRandom, Matrix::kZero, Matrix::kConstant, Matrix::kLowRank,   Matrix::kSparse,
    Matrix::kGraded, Matrix::kHuge, Matrix::kTiny,     Matrix::kSubnormal, Matrix::kNotFinite};

// A batch whose matrices take the given kinds in turn.
HostTensor RandomMatrices(Random& random, aclDataType type, const Shape& shape,
                          const std::vector<Matrix>& kinds = {Matrix::kRandom});

struct SvdCase {
  HostTensor input;
  bool full_matrices = false;
  bool compute_uv = true;
  Layout input_layout = Layout::kDense;
  Layout sigma_layout = Layout::kDense;
  Layout u_layout = Layout::kDense;
  Layout v_layout = Layout::kDense;
  Overlap overlap = Overlap::kNone;
  int overlapping_output = 1;          // 0, 1 or 2, for sigma, u or v.
  std::vector<Real> known_sigma = {};  // If given, required of the finite matrices.
  uint64_t seed = 0;
};

// Runs aclnnSvd and checks, in extended precision, that U and V are orthonormal and rebuild the input. That
// proves sigma too. Without computeUV, sigma is compared with that of a second run, proved in this way.
testing::AssertionResult CheckSvd(const SvdCase& c);

// For a real m x n matrix that is too large to prove in that way. It is made from these singular values,
// which descend, by random rotations, and aclnnSvd without computeUV must give them back.
testing::AssertionResult CheckSingularValues(Random& random, aclDataType type, int64_t m, int64_t n,
                                             const std::vector<Real>& sigma);

}  // namespace foothill::test
