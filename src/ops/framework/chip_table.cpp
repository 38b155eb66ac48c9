#include "ops/framework/chip_table.h"

#include <algorithm>
#include <map>

#include "runtime/once.h"

namespace foothill {
namespace {

constexpr std::string_view kText =
#include "chip_table.inc"
    ;

struct Row {
  std::string_view chips;
  std::map<std::string_view, std::array<TypeSet, kChips.size()>> lacking;  // By parameter, and then by chip.
};

// Removes the text up to a separator, and gives it.
std::string_view Next(std::string_view& text, char separator) {
  const std::string_view word = text.substr(0, text.find(separator));
  text.remove_prefix(std::min(word.size() + 1, text.size()));
  return word;
}

bool Names(std::string_view digits, Chip chip) {
  return digits.find(static_cast<char>('0' + static_cast<int>(chip))) != std::string_view::npos;
}

TypeSet TypesIn(std::string_view letters) {
  using enum DType;
  constexpr std::pair<char, DType> kLetters[] = {
      {'e', kFloat16}, {'E', kBFloat16}, {'f', kFloat},     {'d', kDouble},    {'n', kInt4},   {'b', kInt8},
      {'h', kInt16},   {'i', kInt32},    {'l', kInt64},     {'B', kUint8},     {'H', kUint16}, {'I', kUint32},
      {'L', kUint64},  {'?', kBool},     {'F', kComplex64}, {'D', kComplex128}};
  TypeSet types;
  for (const auto& [letter, type] : kLetters) {
    if (letters.find(letter) != std::string_view::npos) types = types | TypeSet{type};
  }
  return types;
}

TypeSet Lacking(std::string_view rule, Chip chip) {
  TypeSet types = (kAllTypes | TypeSet{DType::kInt4}) - TypesIn(Next(rule, '/'));
  while (!rule.empty()) {
    if (const std::string_view exception = Next(rule, '/'); Names(exception, chip))
      types = types | TypesIn(exception);
  }
  return types;
}

std::map<std::string_view, Row> Parse(std::string_view text) {
  std::map<std::string_view, Row> rows;
  while (!text.empty()) {
    std::string_view line = Next(text, '\n');
    if (line.starts_with('#')) continue;
    Row& row = rows[Next(line, ' ')];
    row.chips = Next(line, ' ');
    while (!line.empty()) {
      std::string_view rule = Next(line, ' ');
      for (std::string_view names = Next(rule, '='); !names.empty();)
        std::ranges::transform(kChips, row.lacking[Next(names, ',')].begin(),
                               [&](Chip chip) { return Lacking(rule, chip); });
    }
  }
  return rows;
}

const Row* RowFor(std::string_view operator_name) {
  const auto& rows = Once([] { return Parse(kText); });
  const auto found = rows.find(operator_name.substr(std::string_view("aclnn").size()));
  return found != rows.end() ? &found->second : nullptr;
}

}  // namespace

bool IsListedFor(Chip chip, std::string_view operator_name) {
  const Row* row = RowFor(operator_name);
  return row == nullptr || Names(row->chips, chip);
}

TypeSet TypesListedAgainst(Chip chip, std::string_view operator_name, std::string_view parameter) {
  const Row* row = RowFor(operator_name);
  if (row == nullptr) return {};
  const auto found = row->lacking.find(parameter);
  return found != row->lacking.end() ? found->second[static_cast<size_t>(chip)] : TypeSet();
}

}  // namespace foothill
