// Chip profiles: what each chip lacks of all that an operator's signature allows.
#pragma once

#include <initializer_list>

#include "core/chip.h"
#include "ops/framework/arguments.h"
#include "runtime/settings.h"

namespace foothill {

inline bool HasChipProfile() {
  return OnceUnlessDirect([] { return GetSettings().chip.has_value(); });
}

// Refuses a call that the chip would, and names the chips that would not.
// The operator has accepted it. The pages' lists of chips are less sure than their types, so unless it is a
// core one, its absence is only a warning.
void RequireOnChip(Chip chip, const Signature& signature, std::initializer_list<ArgumentFacts> arguments);

bool ChipHas(Chip chip, const Signature& signature);
TypeSet TypesOnChip(Chip chip, const Signature& signature, const Parameter& parameter);

}  // namespace foothill
