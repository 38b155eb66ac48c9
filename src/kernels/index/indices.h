#pragma once

#include <string>

#include "core/view.h"

namespace foothill {

// The message for an index value that is out of range, at a row-major position in `index`.
inline std::string DescribeBadIndex(const Shape& index, int64_t position, int64_t value, int axis,
                                    int64_t limit) {
  const std::string found = fmt::format("index{} is {}", Unravel(position, index), value);
  if (limit == 0) return fmt::format("{}, but dim {} of the tensor is empty", found, axis);
  return fmt::format("{}, but dim {} of the tensor has size {}; expected 0 to {}", found, axis, limit,
                     limit - 1);
}

}  // namespace foothill
