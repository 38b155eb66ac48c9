#pragma once

#include "core/view.h"

namespace foothill {

// input = U diag(sigma) V^H for each matrix in the last two axes. All the views have the input's type,
// and none shares memory with it.
struct SvdKernel {
  View input;         // [..., M, N]
  View sigma;         // [..., K], with K = min(M, N)
  View u;             // [..., M, K] or [..., M, M]
  View v;             // [..., N, K] or [..., N, N]
  bool with_vectors;  // If not, `u` and `v` mean nothing.

  void Declare(auto& uses) const {
    uses.Write(sigma);
    if (with_vectors) uses.Write(u);
    if (with_vectors) uses.Write(v);
    uses.Read(input);
  }
};

}  // namespace foothill
