#pragma once

#include "core/view.h"

namespace foothill {

// For each value, how many elements of its row of `sorted` are less than it. NaN is the largest. The rows lie
// along the last axis, and the views agree on the others. No input shares memory with `out`.
struct SearchKernel {
  View sorted;  // FLOAT, DOUBLE or INT64.
  View values;  // Of the same type.
  View out;     // INT64, of values' shape.
  bool counts_equal_ones;

  void Declare(auto& uses) const {
    uses.Write(out);
    uses.Read(sorted);
    uses.Read(values);
  }
};

}  // namespace foothill
