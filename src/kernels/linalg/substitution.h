#pragma once

#include "core/view.h"

namespace foothill {

// Solves a x = b by forward substitution, reading only a's lower triangle. All have one type, which is FLOAT,
// DOUBLE or complex, and the same batch axes. No input shares memory with `x`.
struct SubstitutionKernel {
  View a;  // [..., n, n].
  View b;  // [..., n, k].
  View x;
  bool has_unit_diagonal;  // Which is then not read.

  void Declare(auto& uses) const {
    uses.Write(x);
    uses.Read(a);
    uses.Read(b);
  }
};

}  // namespace foothill
