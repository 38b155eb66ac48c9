#pragma once

#include <cmath>

namespace foothill::cpu {

// Keys' cubic filter, as a function of the distance from a sample.
struct CubicFilter {
  double Weight(double distance) const {
    const double x = std::abs(distance);
    return x < 1 ? ((a + 2) * x - (a + 3)) * x * x + 1 : x < 2 ? (((x - 5) * x + 8) * x - 4) * a : 0;
  }

  // Within a distance of 2.
  double Slope(double distance) const {
    const double x = std::abs(distance);
    const double outward = x < 1 ? (3 * (a + 2) * x - 2 * (a + 3)) * x : ((3 * x - 10) * x + 8) * a;
    return distance < 0 ? -outward : outward;
  }

  double a = -0.75;
};

}  // namespace foothill::cpu
