#include "ops/framework/arguments.h"

#include "core/convert.h"

namespace foothill {

void RefuseNull(Name name) { Fail(ACLNN_ERR_PARAM_NULLPTR, "{} is null", name); }

void RequireType(Name name, DType type, TypeSet allowed) {
  Require<ErrorKind::kType>(allowed.Has(type), "{} has type {}; expected {}", name, type, allowed);
}

DType Kind<DType>::Accept(PlanBuilder& /*plan*/, const Parameter& parameter, DType type) {
  Require<ErrorKind::kType>(parameter.types.Has(type), "{} is {}; expected {}", parameter.name, type,
                            parameter.types);
  return type;
}

NamedScalar Kind<const aclScalar*>::Accept(PlanBuilder& /*plan*/, const Parameter& parameter,
                                           const aclScalar* scalar, int member) {
  const Name name = {parameter.name, member};
  RequireType(name, scalar->value.dtype, parameter.types);
  return {scalar->value, name};
}

// The strides and the offset are left out where they say nothing.
std::string Kind<const aclTensor*>::Describe(const aclTensor* tensor) {
  const View& view = tensor->view;
  std::string text = fmt::format("{} {}", tensor->dtype, ToString(tensor->shape()));
  if (tensor->bytes.empty()) return text;
  if (tensor->dtype == DType::kInt4 || view.strides != View::Dense(view.dtype, view.shape, 0, 0).strides)
    text += " strides " + ToString(tensor->strides());
  if (tensor->offset != 0) text += fmt::format(" offset {}", tensor->offset);
  return text;
}

std::string Kind<const aclScalar*>::Describe(const aclScalar* scalar) {
  return fmt::format("{} {}", scalar->value.dtype, scalar->value);
}

ArgumentFacts Kind<const aclScalar*>::Facts(const aclScalar* scalar) {
  return {.types = {scalar->value.dtype}, .number = ValueAs<double>(scalar->value)};
}

// Nothing in it can start a new line of a report, or steer a terminal.
std::string Kind<const char*>::Describe(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char letter : text) {
    const bool plain = ' ' <= letter && letter <= '~' && letter != '"' && letter != '\\';
    quoted += plain ? std::string(1, static_cast<char>(letter)) : fmt::format("\\x{:02x}", letter);
  }
  return quoted + '"';
}

std::string DescribeItems(size_t count, const std::function<std::string(size_t)>& describe) {
  constexpr size_t kMostShown = 2 * kMaxRank;
  std::string text;
  for (size_t i = 0; i < std::min(count, kMostShown); ++i) text += (i > 0 ? ", " : "") + describe(i);
  if (count > kMostShown) text += fmt::format(", and {} more", count - kMostShown);
  return "[" + text + "]";
}

}  // namespace foothill
