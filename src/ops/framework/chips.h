// Chip profiles: what each chip lacks of all that an operator's signature allows.
#pragma once

#include <initializer_list>

#include "core/chip.h"
#include "ops/framework/signature.h"
#include "plan/descriptors.h"
#include "runtime/settings.h"

namespace foothill {

inline bool HasChipProfile() {
  static const bool has_profile = GetSettings().chip.has_value();
  return has_profile;
}

// As much of an argument as a chip's limits depend on.
struct ArgumentFacts {
  explicit ArgumentFacts(const aclTensor* tensor) : dtype(tensor->view.dtype), shape(&tensor->view.shape) {}
  explicit ArgumentFacts(const aclScalar* scalar) : dtype(scalar->value.dtype) {}
  explicit ArgumentFacts(DType type) : dtype(type) {}
  explicit ArgumentFacts(int64_t value) : integer(value) {}
  explicit ArgumentFacts(bool /*value*/) {}
  explicit ArgumentFacts(double /*value*/) {}

  DType dtype = DType::kFloat;
  const Shape* shape = nullptr;
  int64_t integer = 0;
};

// Refuses a call that the chip would, and names the chips that would not. The operator has accepted it.
void RequireOnChip(Chip chip, const Signature& signature, std::initializer_list<ArgumentFacts> arguments);

template <class... Arguments>
[[gnu::cold, gnu::noinline]] void ApplyChipProfile(const Signature& signature, Arguments... arguments) {
  RequireOnChip(*GetSettings().chip, signature, {ArgumentFacts(arguments)...});
}

bool ChipHas(Chip chip, const Signature& signature);
TypeSet TypesOnChip(Chip chip, const Signature& signature, const Parameter& parameter);

}  // namespace foothill
