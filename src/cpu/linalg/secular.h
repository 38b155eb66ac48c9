// The secular equation, 1 + rho * sum(residues[j]^2 / (poles[j]^2 - x^2)) = 0, whose roots are the singular
// values of a diagonal matrix with one full row.
#pragma once

#include <cmath>
#include <cstdint>
#include <optional>

namespace foothill::cpu::svd {

struct SecularEquation {
  int64_t count;
  const double* poles;     // Ascending from zero, and distinct.
  const double* residues;  // A unit vector with no zero in it.
  double rho;
};

// A root is kept as its distance from the nearest pole, since that cannot be had accurately from its value.
struct Root {
  double Value() const { return std::sqrt(pole * pole + offset); }
  // other^2 - root^2, to full relative accuracy if `other` is a pole.
  double GapFrom(double other) const { return (other - pole) * (other + pole) - offset; }

  double pole;
  double offset;  // root^2 - pole^2.
};

// The root that follows pole `index`, unless it did not converge.
std::optional<Root> FindRoot(const SecularEquation& equation, int64_t index);

// Gives the residues [begin, end) for which the computed roots are exact, up to a common factor. Vectors made
// from them are orthogonal however close the roots lie.
void FitResidues(const SecularEquation& equation, const Root* roots, int64_t begin, int64_t end,
                 double* fitted);

// The poles in any order, with their fitted residues.
struct FittedPoles {
  int64_t count;
  const double* poles;
  const double* residues;
  int64_t zero;  // The place of the pole that is zero.
};

// Writes the left or the right singular vector of a root, in the order of the poles. `scratch` holds as many
// numbers.
void SingularVector(const FittedPoles& fitted, Root root, bool left, double* scratch, float* vector);
void SingularVector(const FittedPoles& fitted, Root root, bool left, double* scratch, double* vector);

}  // namespace foothill::cpu::svd
