#include "promotion.h"

#include <algorithm>
#include <array>
#include <string_view>

namespace foothill::test {
namespace {

// Rows and columns are in the order of NumericTypes(). A digit counts bytes, of a component if complex.
constexpr std::string_view kNames = "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 bf f4 f8 c4 c8";

// clang-format off
constexpr std::string_view kOfEquals[] = {
    "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 bf f4 f8 c4 c8",
    "i1 i1 i2 i4 i8 i2 i4 i8 -- f2 bf f4 f8 c4 c8",
    "i2 i2 i2 i4 i8 i2 i4 i8 -- f2 bf f4 f8 c4 c8",
    "i4 i4 i4 i4 i8 i4 i4 i8 -- f2 bf f4 f8 c4 c8",
    "i8 i8 i8 i8 i8 i8 i8 i8 -- f2 bf f4 f8 c4 c8",
    "u1 i2 i2 i4 i8 u1 u2 u4 u8 f2 bf f4 f8 c4 c8",
    "u2 i4 i4 i4 i8 u2 u2 u4 u8 f2 bf f4 f8 c4 c8",
    "u4 i8 i8 i8 i8 u4 u4 u4 u8 f2 bf f4 f8 c4 c8",
    "u8 -- -- -- -- u8 u8 u8 u8 f2 bf f4 f8 c4 c8",
    "f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 f4 f4 f8 c4 c8",
    "bf bf bf bf bf bf bf bf bf f4 bf f4 f8 c4 c8",
    "f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f8 c4 c8",
    "f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 c8 c8",
    "c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c8 c4 c8",
    "c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8"};

// The column's operand is 0-d, and the row's is not.
constexpr std::string_view kWithZeroDimensional[] = {
    "b1 i1 i2 i4 i8 u1 u2 u4 u8 f2 bf f4 f8 c4 c8",
    "i1 i1 i1 i1 i1 i1 i1 i1 i1 f2 bf f4 f8 c4 c8",
    "i2 i2 i2 i2 i2 i2 i2 i2 i2 f2 bf f4 f8 c4 c8",
    "i4 i4 i4 i4 i4 i4 i4 i4 i4 f2 bf f4 f8 c4 c8",
    "i8 i8 i8 i8 i8 i8 i8 i8 i8 f2 bf f4 f8 c4 c8",
    "u1 u1 u1 u1 u1 u1 u1 u1 u1 f2 bf f4 f8 c4 c8",
    "u2 u2 u2 u2 u2 u2 u2 u2 u2 f2 bf f4 f8 c4 c8",
    "u4 u4 u4 u4 u4 u4 u4 u4 u4 f2 bf f4 f8 c4 c8",
    "u8 u8 u8 u8 u8 u8 u8 u8 u8 f2 bf f4 f8 c4 c8",
    "f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 f2 c4 c4",
    "bf bf bf bf bf bf bf bf bf bf bf bf bf c4 c4",
    "f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 f4 c4 c4",
    "f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 f8 c8 c8",
    "c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4 c4",
    "c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8 c8"};
// clang-format on

size_t Place(aclDataType type) {
  return std::find(NumericTypes().begin(), NumericTypes().end(), type) - NumericTypes().begin();
}

}  // namespace

std::optional<aclDataType> CommonType(const HostTensor& a, const HostTensor& b) {
  if (a.shape().empty() && !b.shape().empty()) return CommonType(b, a);
  const auto& table = a.shape().empty() == b.shape().empty() ? kOfEquals : kWithZeroDimensional;
  const size_t found = kNames.find(table[Place(a.type())].substr(3 * Place(b.type()), 2));
  if (found == std::string_view::npos) return std::nullopt;
  return NumericTypes()[found / 3];
}

std::optional<aclDataType> CommonType(const std::vector<const HostTensor*>& tensors,
                                      const std::vector<const HostTensor*>& scalars) {
  std::array<std::vector<aclDataType>, 3> by_weight;
  for (const HostTensor* tensor : tensors)
    by_weight[tensor->shape().empty() ? 1 : 0].push_back(tensor->type());
  for (const HostTensor* scalar : scalars) {
    constexpr aclDataType kByFamily[] = {ACL_BOOL, ACL_INT64, ACL_INT64, ACL_FLOAT, ACL_COMPLEX64};
    by_weight[2].push_back(kByFamily[static_cast<int>(scalar->info().family)]);
  }
  std::optional<aclDataType> result;
  for (const std::vector<aclDataType>& group : by_weight) {
    if (group.empty()) continue;
    std::optional<aclDataType> joined = group[0];
    for (const aclDataType type : group) {
      joined = CommonType(HostTensor(*joined, {}), HostTensor(type, {}));
      if (!joined) return std::nullopt;
    }
    result = result ? CommonType(HostTensor(*result, {1}), HostTensor(*joined, {})) : joined;
  }
  return result;
}

}  // namespace foothill::test
