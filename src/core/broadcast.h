// Broadcasting, as in NumPy and PyTorch: shapes are aligned at their last axes.
#pragma once

#include <optional>

#include "core/view.h"

namespace foothill {

// The smallest shape that both broadcast to, if there is one.
inline std::optional<Shape> BroadcastShapes(const Shape& a, const Shape& b) {
  Shape result = a.rank >= b.rank ? a : b;
  const Shape& shorter = a.rank >= b.rank ? b : a;
  for (int axis = 0; axis < shorter.rank; ++axis) {
    int64_t& size = result[axis + result.rank - shorter.rank];
    if (size == 1) size = shorter[axis];
    if (shorter[axis] != 1 && shorter[axis] != size) return std::nullopt;
  }
  return result;
}

// The view repeated to fill `shape`, which it broadcasts to.
inline View Broadcast(const View& view, const Shape& shape) {
  View result{.slot = view.slot, .dtype = view.dtype, .offset = view.offset, .shape = shape};
  std::copy_n(view.strides.begin(), view.rank(), result.strides.begin() + (shape.rank - view.rank()));
  return result;
}

}  // namespace foothill
