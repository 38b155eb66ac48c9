// The Ascend chips that a profile can stand for, and their names.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>

#include "core/error.h"

namespace foothill {

enum class Chip { k310B, k310P, k910, k910B, k910_93, k950 };

inline constexpr std::array kChips = {Chip::k310B, Chip::k310P,   Chip::k910,
                                      Chip::k910B, Chip::k910_93, Chip::k950};

// Takes any letter case and the usual suffixes, as in "ascend910b3". Fails with 100000 for any other name;
// `source` is the variable or flag that gave it.
Chip ParseChip(std::string_view name, std::string_view source);

// "Ascend910B".
std::string ToString(Chip chip);

// On one device.
constexpr size_t MostStreams(Chip chip) {
  return chip == Chip::k310B ? 512 : chip == Chip::k310P ? 1024 : chip == Chip::k910 ? 2048 : 1984;
}

// What programs are told without a profile. torch_npu refuses a name that it does not know.
inline constexpr const char* kDefaultModel = "Ascend910B3";

// For a name that ParseChip takes: that model, or one of that family, as the toolkit spells it. torch_npu
// matches letter case, and takes a bare "Ascend910B" for a first-generation chip.
std::string ModelNamed(std::string_view name);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Chip> : foothill::ToStringFormatter<foothill::Chip> {};
