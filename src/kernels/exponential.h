#pragma once

#include "core/view.h"

namespace foothill {

// Fills `out` with exponential noise. docs/operators.md gives the formula, which never changes.
struct ExponentialKernel {
  View out;     // FLOAT, FLOAT16 or BF16.
  View seed;    // One INT64, outside `out`.
  View offset;  // Likewise.
  int64_t extra_offset;
  float scale;  // -1 / lambd, which is -infinity for the very smallest rates.
};

}  // namespace foothill
