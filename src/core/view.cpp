#include "core/view.h"

namespace foothill {

View View::Dense(DType dtype, const Shape& shape, int slot, int64_t offset) {
  View view{.slot = slot, .dtype = dtype, .offset = offset, .shape = shape};
  int64_t stride = 1;
  for (int axis = shape.rank - 1; axis >= 0; --axis) {
    view.strides[axis] = shape[axis] == 1 ? 0 : stride;
    stride *= shape[axis];
  }
  return view;
}

Extent View::Bytes() const {
  const int64_t width = SizeOf(dtype);
  Extent extent{offset, offset + width};
  for (int axis = 0; axis < rank(); ++axis) {
    const int64_t reach = (shape[axis] - 1) * strides[axis] * width;
    (reach < 0 ? extent.begin : extent.end) += reach;
  }
  return extent;
}

std::string ToString(std::span<const int64_t> values) {
  std::string text;
  for (int64_t value : values) text += fmt::format("{}{}", text.empty() ? "" : ", ", value);
  return "[" + text + "]";
}

Shape Unravel(int64_t position, const Shape& shape) {
  Shape coordinates = shape;
  for (int axis = shape.rank - 1; axis >= 0; --axis) {
    coordinates[axis] = position % shape[axis];
    position /= shape[axis];
  }
  return coordinates;
}

}  // namespace foothill
