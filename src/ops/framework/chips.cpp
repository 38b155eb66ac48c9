#include "ops/framework/chips.h"

#include <algorithm>
#include <string_view>

#include "ops/framework/chip_table.h"
#include "runtime/observer.h"

namespace foothill {
namespace {

class ChipSet {
 public:
  constexpr ChipSet(std::initializer_list<Chip> chips) {
    for (const Chip chip : chips) bits_ |= 1U << static_cast<int>(chip);
  }
  constexpr bool Has(Chip chip) const { return (bits_ >> static_cast<int>(chip) & 1) != 0; }

 private:
  uint32_t bits_ = 0;
};

enum class Lack {
  kOperator,
  kTypes,     // For the parameters named.
  kUnitAxis,  // A tensor of these types with length 1 along `dim`.
};

struct Limit {
  std::string_view operator_name;
  ChipSet chips;
  Lack lack;
  TypeSet types = {};
  std::array<std::string_view, 4> parameters = {};
};

using enum Chip;
using enum Lack;
constexpr TypeSet kBf16{DType::kBFloat16};

// The core operators', from their reference pages. Those of Range and ScatterValue predate the 910_93 and the
// 950, which are given the 910B's rules. The others are in chip_table.txt.
// clang-format off
constexpr Limit kLimits[] = {
    {"aclnnRange",               {k310B, k310P, k910}, kTypes,    kBf16, {"start", "end", "step", "out"}},
    {"aclnnScatterValue",        {k310B, k310P},       kOperator},
    {"aclnnScatterValue",        {k910},               kTypes,    kBf16, {"self", "out"}},
    {"aclnnInplaceScatterValue", {k310B, k310P},       kOperator},
    {"aclnnInplaceScatterValue", {k910},               kTypes,    kBf16, {"selfRef"}},
    {"aclnnSort",                {k310B},              kOperator},
    {"aclnnSort",                {k910B, k910_93},     kTypes,    kWideUnsignedTypes, {"self", "valuesOut"}},
    {"aclnnSort",                {k910B, k910_93},     kUnitAxis, kBf16, {"self"}},
    {"aclnnSort",                {k950},               kTypes,    {DType::kDouble}, {"valuesOut"}},
    {"aclnnSvd",                 {k310B, k310P, k910}, kOperator},
    {"aclnnStatelessExponentialTensor", {k310B, k310P, k910, k910B, k910_93}, kOperator},
};
// clang-format on

bool Binds(const Limit& limit, Lack lack, Chip chip, const Signature& signature) {
  return limit.lack == lack && limit.chips.Has(chip) && limit.operator_name == signature.name;
}

TypeSet LimitedTypes(Lack lack, Chip chip, const Signature& signature, const Parameter& parameter) {
  TypeSet types = lack == kTypes ? TypesListedAgainst(chip, signature.name, parameter.name) : TypeSet();
  for (const Limit& limit : kLimits) {
    const auto& names = limit.parameters;
    if (Binds(limit, lack, chip, signature) && std::count(names.begin(), names.end(), parameter.name) > 0)
      types = types | limit.types;
  }
  return types;
}

int64_t DimOf(const Signature& signature, std::span<const ArgumentFacts> arguments) {
  for (size_t i = 0; i < arguments.size(); ++i) {
    if (std::string_view(signature.parameters[i].name) == "dim") return arguments[i].integer;
  }
  return 0;
}

// Why the chip refuses the call, if it does.
std::optional<std::string> Objection(Chip chip, const Signature& signature,
                                     std::span<const ArgumentFacts> arguments) {
  if (!ChipHas(chip, signature)) return fmt::format("{} does not have this operator", chip);
  for (size_t i = 0; i < arguments.size(); ++i) {
    const Parameter& parameter = signature.parameters[i];
    const TypeSet given = arguments[i].types;
    if (given.empty()) continue;
    if (const TypeSet refused = given & LimitedTypes(kTypes, chip, signature, parameter); !refused.empty()) {
      return fmt::format("{} has type {}, but {} takes only {}", parameter.name, refused, chip,
                         TypesOnChip(chip, signature, parameter));
    }
    if ((given & LimitedTypes(kUnitAxis, chip, signature, parameter)).empty()) continue;
    const Shape& shape = *arguments[i].shape;
    const int64_t dim = DimOf(signature, arguments);
    if (shape.rank == 0 || shape[static_cast<int>(dim < 0 ? dim + shape.rank : dim)] == 1) {
      return fmt::format("{} has shape {} and dim is {}, but {} does not take {} along an axis of length 1",
                         parameter.name, shape, dim, chip, given);
    }
  }
  return std::nullopt;
}

}  // namespace

void RequireOnChip(Chip chip, const Signature& signature, std::initializer_list<ArgumentFacts> arguments) {
  const auto objection = Objection(chip, signature, arguments);
  if (!objection && IsListedFor(chip, signature.name)) return;
  std::string others;
  for (const Chip other : kChips) {
    if (!Objection(other, signature, arguments) && IsListedFor(other, signature.name))
      others += fmt::format("{}{}", others.empty() ? "" : ", ", other);
  }
  const std::string choice = "chips that support this call: " + (others.empty() ? "none" : others);
  if (objection) Refuse("{}; {}", *objection, choice);
  ActiveObserver()->Doubted(
      signature.name,
      {"not on this chip", fmt::format("the reference page of {} does not list {}", signature.name, chip),
       choice});
}

bool ChipHas(Chip chip, const Signature& signature) {
  return std::none_of(std::begin(kLimits), std::end(kLimits),
                      [&](const Limit& limit) { return Binds(limit, kOperator, chip, signature); });
}

TypeSet TypesOnChip(Chip chip, const Signature& signature, const Parameter& parameter) {
  return parameter.types - LimitedTypes(kTypes, chip, signature, parameter);
}

}  // namespace foothill
