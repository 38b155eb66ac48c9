#include "ops/framework/signature.h"

#include <algorithm>
#include <cctype>
#include <string_view>
#include <utility>

namespace foothill {
namespace {

constinit const Listing* latest = nullptr;

}  // namespace

Listing::Listing(const Signature& signature) noexcept
    : signature_(signature), next_(std::exchange(latest, this)) {}

std::vector<const Signature*> Listing::All() {
  std::vector<const Signature*> all;
  for (const Listing* entry = latest; entry != nullptr; entry = entry->next_)
    all.push_back(&entry->signature_);
  std::sort(all.begin(), all.end(), [](const Signature* first, const Signature* second) {
    return std::string_view(first->name) < second->name;
  });
  return all;
}

const Signature* Listing::Find(std::string_view name) {
  const auto lowered = [](std::string text) {
    for (char& letter : text) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    return text;
  };
  const std::string wanted = lowered(std::string(name));
  for (const Signature* signature : All()) {
    const std::string full = lowered(signature->name);
    for (const std::string& form : {full, full + "getworkspacesize"}) {
      if (form == wanted || form == "aclnn" + wanted) return signature;
    }
  }
  return nullptr;
}

}  // namespace foothill
