#include "ops/framework/signature.h"

#include <algorithm>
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

}  // namespace foothill
