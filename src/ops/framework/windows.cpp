#include "ops/framework/windows.h"

#include "ops/framework/rules.h"

namespace foothill {

AxisList::AxisList(const char* name, Ints given, int axes, int64_t least, const AxisList* if_empty) {
  if (given.empty() && if_empty != nullptr) {
    numbers = if_empty->numbers;
    return;
  }
  Require(given.size() == 1 || std::ssize(given) == axes,
          "{} is {}; expected a number for each of {} axes, or one for all", name, given, axes);
  RequireWindowNumbers(name, given, least);
  for (int axis = 0; axis < axes; ++axis) numbers[axis] = given[given.size() == 1 ? 0 : axis];
}

void RequireWindowNumbers(const char* name, Ints numbers, int64_t least) {
  for (const int64_t number : numbers) {
    Require(least <= number && number <= kMostWindowNumber, "{} is {}; expected numbers from {} to {}", name,
            numbers, least, kMostWindowNumber);
  }
}

int64_t CountWindows(const Tensor& image, int axis, const Window& window, int64_t after, bool rounds_up) {
  const int64_t length = image.shape[axis];
  const int64_t padded = SumOfLengths(length, window.before + after);
  const int64_t reach = ProductOfLengths(window.taps - 1, window.dilation) + 1;
  const int64_t slack = SumOfLengths(padded - reach, rounds_up ? window.stride - 1 : 0);
  Require(length > 0 && slack >= 0,
          "{} has shape {}, but a window spans {} along dim {}, which has {} with its padding; expected at "
          "least one window, on an axis that is not empty",
          image.name, image.shape, reach, axis, padded);
  const int64_t count = slack / window.stride + 1;
  return rounds_up && window.Position(count - 1, 0) >= length ? count - 1 : count;
}

}  // namespace foothill
