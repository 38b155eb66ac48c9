#pragma once

#include <string>

#include "core/scalar.h"
#include "core/view.h"

namespace foothill {

enum class Reduce { kReplace = 0, kAdd = 1, kMultiply = 2 };

// Checks every index, copies `self` to `out`, and applies `value` to each element named. After a bad index
// `out` is as it was. The views have one rank, at least 1.
struct ScatterKernel {
  View self;   // May be empty, but then `index` is not, and all of it is out of range.
  View index;  // INT32 or INT64. May be empty. It shares no memory with `out`.
  View out;    // It shares no memory with `self`, or is the very same elements: the addresses tell.
  int axis;
  Reduce reduce;
  Scalar value;  // Of out's type.
};

// The message for an index value that is out of range, at a row-major position in `index`.
inline std::string DescribeBadIndex(const View& index, int64_t position, int64_t value, int axis,
                                    int64_t limit) {
  const std::string found = fmt::format("index{} is {}", Unravel(position, index.shape), value);
  if (limit == 0) return fmt::format("{}, but dim {} of the tensor is empty", found, axis);
  return fmt::format("{}, but dim {} of the tensor has size {}; expected 0 to {}", found, axis, limit,
                     limit - 1);
}

}  // namespace foothill
