#pragma once

#include <string>

#include "core/numbers.h"
#include "core/view.h"

namespace foothill {

// The values that an index tensor may hold, to choose along one axis of another tensor.
struct IndexRange {
  FOOTHILL_HOST_DEVICE int64_t lowest() const { return counts_from_end ? -size : may_be_none ? -1 : 0; }
  FOOTHILL_HOST_DEVICE bool Holds(int64_t value) const { return lowest() <= value && value < size; }

  int axis = 0;
  int64_t size = 0;
  bool counts_from_end = false;  // Whether -1 is the last place.
  bool may_be_none = false;      // Whether -1 is no place.
};

// The message for a value that is out of range, at a row-major position in `index`.
inline std::string DescribeBadIndex(const Shape& index, int64_t position, int64_t value, IndexRange range) {
  const std::string found = fmt::format("index{} is {}", Unravel(position, index), value);
  if (range.size == 0) return fmt::format("{}, but dim {} of the tensor is empty", found, range.axis);
  return fmt::format("{}, but dim {} of the tensor has size {}; expected {} to {}", found, range.axis,
                     range.size, range.lowest(), range.size - 1);
}

}  // namespace foothill
