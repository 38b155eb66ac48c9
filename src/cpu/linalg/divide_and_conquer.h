// The SVD of an upper bidiagonal matrix by Gu and Eisenstat's divide and conquer. The pool shares both the
// subproblems and each large merge.
#pragma once

#include "cpu/linalg/problem.h"
#include "cpu/linalg/secular.h"

namespace foothill::cpu::svd {

template <class Real>
class DivideAndConquer {
 public:
  // `stride` is the distance between two singular vectors, in elements, or 0 for the singular values alone.
  // Those need only the two ends of each right vector, so they take quadratic time and linear memory.
  DivideAndConquer(Scratch& scratch, int64_t n, int64_t stride, int workers);

  // Fills `u` and `v`, vector after vector, and turns the diagonal into the singular values, descending.
  // False, with the diagonal as it was, if the matrix is zero or a root did not converge.
  bool Solve(Real* diagonal, const Real* above, Real* u, Real* v);

 private:
  // Rows [first, end) of the matrix, and as many columns; or one more, if it is wide. Once it is solved,
  // its singular values and vectors have the same indices, and a wide block's null vector has index `end`.
  struct Subproblem {
    int64_t middle() const { return (first + end) / 2; }
    Subproblem Upper() const { return {first, middle(), true}; }
    Subproblem Lower() const { return {middle() + 1, end, wide}; }

    int64_t first;
    int64_t end;
    bool wide;
  };

  // Workers [first, first + count).
  struct Team {
    int first;
    int count;
  };

  // The left singular vectors, or the right ones.
  struct Side {
    Real* vectors;
    Real* spare;
  };

  // Which halves of a block a vector has components in.
  enum Reach : uint8_t { kUpper, kBoth, kLower };

  // What each worker has for making new vectors from the old, a tile of them at a time.
  struct TileScratch {
    TileScratch(Scratch& scratch, int64_t n, int64_t tile);

    Real* weights;
    double* components;
    std::byte* product;
  };

  class Merge;

  void StartFromIdentity();
  void SortDescending(Real* diagonal);
  bool SolveBlock(const Subproblem& block, Team team);

  int64_t n_;
  bool with_vectors_;
  int64_t stride_;
  int64_t tile_;
  int workers_;
  const Real* diagonal_ = nullptr;
  const Real* above_ = nullptr;
  double negligible_ = 0;
  Side u_;
  Side v_;

  // A block uses the part of each of these that has its own indices.
  double* sigma_;
  double* coupling_;
  double* poles_;
  double* residues_;
  double* grouped_poles_;
  Root* roots_;
  int64_t* order_;
  int64_t* kept_;
  int64_t* grouped_;
  Reach* reach_;

  Regions<TileScratch> tiles_;
};

}  // namespace foothill::cpu::svd
