#include "core/chip.h"

#include <algorithm>

namespace foothill {
namespace {

struct Spelling {
  std::string_view name;
  std::string_view usual_suffix;
  std::string_view suffixes[6];  // # stands for a digit, and ? for a digit or a letter.
};

// In the order of Chip.
constexpr Spelling kSpellings[kChips.size()] = {
    {"Ascend310B", "4", {"#"}},
    {"Ascend310P", "3", {"#"}},
    {"Ascend910", "A", {"A", "ProA", "ProB", "PremiumA"}},
    {"Ascend910B", "3", {"#", "#C", "#-#"}},
    {"Ascend910_93", "91", {"##"}},
    {"Ascend950", "PR", {"PR", "DT", "PR_95??", "DT_95??"}},
};

// Unlike std::tolower, it ignores the program's locale.
char Lower(char letter) { return 'A' <= letter && letter <= 'Z' ? static_cast<char>(letter + 32) : letter; }

bool Matches(std::string_view text, std::string_view pattern) {
  return std::equal(text.begin(), text.end(), pattern.begin(), pattern.end(), [](char given, char wanted) {
    const bool digit = '0' <= given && given <= '9';
    const bool letter = 'a' <= Lower(given) && Lower(given) <= 'z';
    if (wanted == '#') return digit;
    return wanted == '?' ? digit || letter : Lower(given) == Lower(wanted);
  });
}

bool Spells(std::string_view text, const Spelling& spelling) {
  if (!Matches(text.substr(0, spelling.name.size()), spelling.name)) return false;
  text.remove_prefix(spelling.name.size());
  return text.empty() || std::any_of(std::begin(spelling.suffixes), std::end(spelling.suffixes),
                                     [&](std::string_view suffix) { return Matches(text, suffix); });
}

}  // namespace

Chip ParseChip(std::string_view name, std::string_view source) {
  std::string expected;
  for (const Chip chip : kChips) {
    if (Spells(name, kSpellings[static_cast<int>(chip)])) return chip;
    expected += fmt::format("{}{}", expected.empty() ? "" : ", ", chip);
  }
  Fail(ACL_ERROR_INVALID_PARAM, "{} is \"{}\"; expected one of: {}, or a model of one, such as Ascend910B3",
       source, name, expected);
}

std::string ToString(Chip chip) { return std::string(kSpellings[static_cast<int>(chip)].name); }

std::string ModelNamed(std::string_view name) {
  const Spelling& spelling = kSpellings[static_cast<int>(ParseChip(name, "the chip's name"))];
  const std::string_view given = name.substr(spelling.name.size());
  std::string model(spelling.name);
  if (given.empty()) return model.append(spelling.usual_suffix);
  const std::string_view suffix =
      *std::ranges::find_if(spelling.suffixes, [&](std::string_view one) { return Matches(given, one); });
  for (size_t i = 0; i < given.size(); ++i)
    model += suffix[i] == '#' || suffix[i] == '?' ? given[i] : suffix[i];
  return model;
}

}  // namespace foothill
