#include "ops/framework/operator.h"

#include "core/convert.h"

namespace foothill {

// The strides and the offset are left out where they say nothing.
std::string Describe(const aclTensor* tensor) {
  const View& view = tensor->view;
  std::string text = fmt::format("{} {}", view.dtype, ToString(tensor->shape));
  if (tensor->bytes.empty()) return text;
  if (view.strides != View::Dense(view.dtype, view.shape, 0, 0).strides)
    text += " strides " + ToString(tensor->strides);
  if (tensor->offset != 0) text += fmt::format(" offset {}", tensor->offset);
  return text;
}

std::string Describe(const aclScalar* scalar) {
  return fmt::format("{} {}", scalar->value.dtype, scalar->value);
}
std::string Describe(DType type) { return ToString(type); }
std::string Describe(bool value) { return fmt::format("{}", value); }
std::string Describe(int64_t value) { return fmt::format("{}", value); }
std::string Describe(double value) { return fmt::format("{}", value); }

}  // namespace foothill
