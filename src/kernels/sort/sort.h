#pragma once

#include "core/view.h"

namespace foothill {

// A stable sort of every fiber along `axis`. NaN is the largest value, -0 ties with +0, and values keep
// their bits. The outputs have self's shape, or are shorter along `axis` and get the start of the result.
struct SortKernel {
  FOOTHILL_HOST_DEVICE int64_t kept() const { return indices.shape[axis]; }

  View self;     // Any real type.
  View values;   // Any real type. It shares no memory with `self`, or is the very same elements.
  View indices;  // INT64. It shares no memory with `self`.
  int axis;
  bool descending;
  bool with_values = true;     // If not, `values` is a copy of `indices`, and is not written.
  bool ties_are_free = false;  // The caller was promised no order of them, so the checker warns of any.

  void Declare(auto& uses) const {
    uses.Write(indices);
    if (!with_values) return uses.Read(self);
    uses.Write(values);
    uses.ReadOrReplace(self, values);
  }
};

}  // namespace foothill
