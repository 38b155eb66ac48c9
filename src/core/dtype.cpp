#include "core/dtype.h"

#include <utility>
#include <vector>

namespace foothill {
namespace {

// In the order in which messages list them.
constexpr std::pair<aclDataType, const char*> kNames[] = {
    {ACL_FLOAT, "FLOAT"},         {ACL_FLOAT16, "FLOAT16"},
    {ACL_BF16, "BF16"},           {ACL_DOUBLE, "DOUBLE"},
    {ACL_INT8, "INT8"},           {ACL_INT16, "INT16"},
    {ACL_INT32, "INT32"},         {ACL_INT64, "INT64"},
    {ACL_UINT8, "UINT8"},         {ACL_UINT16, "UINT16"},
    {ACL_UINT32, "UINT32"},       {ACL_UINT64, "UINT64"},
    {ACL_BOOL, "BOOL"},           {ACL_COMPLEX32, "COMPLEX32"},
    {ACL_COMPLEX64, "COMPLEX64"}, {ACL_COMPLEX128, "COMPLEX128"},
    {ACL_STRING, "STRING"},       {ACL_INT4, "INT4"},
    {ACL_UINT1, "UINT1"},         {ACL_DT_UNDEFINED, "DT_UNDEFINED"},
};

}  // namespace

std::string ToString(DType type) {
  for (const auto& [number, name] : kNames) {
    if (static_cast<DType>(number) == type) return name;
  }
  return fmt::format("{} (unknown)", static_cast<int>(type));
}

std::string ToString(TypeSet types) {
  std::vector<const char*> names;
  for (const auto& [number, name] : kNames) {
    if (types.Has(static_cast<DType>(number))) names.push_back(name);
  }
  std::string text;
  for (size_t i = 0; i < names.size(); ++i) {
    if (i > 0) text += i + 1 < names.size() ? ", " : " or ";
    text += names[i];
  }
  return text;
}

}  // namespace foothill
