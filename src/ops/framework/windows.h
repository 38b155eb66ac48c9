// The arguments of the operators that slide a window over an image.
#pragma once

#include <array>

#include "ops/framework/arguments.h"

namespace foothill {

// A list with a number for each axis of an image, or with one for them all.
struct AxisList {
  // Refuses any other count, and numbers below `least`. An empty list is refused unless it has a meaning.
  AxisList(const char* name, Ints given, int axes, int64_t least, const AxisList* if_empty = nullptr);
  explicit AxisList(int64_t each) : numbers{each, each, each} {}

  int64_t operator[](int axis) const { return numbers[axis]; }

  std::array<int64_t, 3> numbers = {};
};

// Small enough that no position overflows.
inline constexpr int64_t kMostWindowNumber = (int64_t{1} << 31) - 1;

void RequireWindowNumbers(const char* name, Ints numbers, int64_t least);

// How many windows there are along an axis of `image`, with `after` positions of padding at its end. There
// must be one. With `rounds_up` the last may reach past the padding, but it never starts in it.
int64_t CountWindows(const Tensor& image, int axis, const Window& window, int64_t after,
                     bool rounds_up = false);

}  // namespace foothill
