#pragma once

#include <array>

namespace foothill {

// ln(1 + f) = f + f^2 P(f), for 1 + f from sqrt(1/2) to sqrt(2). These are P's coefficients, from the highest
// power down: a minimax fit of the relative error.
constexpr std::array<float, 8> LogarithmSeries() {
  return {0.08734845F, -0.14307533F, 0.14917977F, -0.16570507F,
          0.19962072F, -0.25001755F, 0.3333395F,  -0.4999999F};
}

}  // namespace foothill
