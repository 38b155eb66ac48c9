#pragma once

#include "core/view.h"

namespace foothill {

// A stable sort of every lane along `axis`. NaN is the largest value, -0 ties with +0, and values keep
// their bits. The three views have one shape.
struct SortKernel {
  View self;     // Any real type.
  View values;   // Any real type. It shares no memory with `self`, or is the very same elements.
  View indices;  // INT64. It shares no memory with `self`.
  int axis;
  bool descending;
};

}  // namespace foothill
