#include "tools/check/handles.h"

#include "aclnn/opdev/op_errno.h"
#include "tools/check/failures.h"

namespace foothill::check {
namespace {

constexpr size_t kMostRetired = 8192;

}  // namespace

void Handles::Created(const char* kind, const void* key, const CallStack& stack) noexcept {
  try {
    live_[key] = {kind, stack};
  } catch (const std::bad_alloc&) {
    has_missed_some_ = true;  // The object exists by now, so its creation must not fail.
  }
}

const report::ApiCall* Handles::DestroyerOf(const void* descriptor) const {
  const auto found = retired_.find(descriptor);
  return found != retired_.end() ? &found->second.call : nullptr;
}

void Handles::RequireLive(const char* call, Name name, const void* descriptor) {
  if (live_.contains(descriptor)) return;
  const report::ApiCall* destroyer = DestroyerOf(descriptor);
  if (destroyer == nullptr && has_missed_some_) return;
  const report::ApiCall user{call};
  Refuse(reporter_, ACLNN_ERR_PARAM_INVALID,
         {Severity::kError, "stale descriptor",
          fmt::format(
              "{} {}", name,
              destroyer != nullptr ? "has been destroyed" : "was destroyed long ago, or is not a descriptor"),
          &user, "destroy a descriptor once, after its last use; destroying a list destroys its members",
          destroyer});
}

void Handles::Retire(const report::ApiCall& call, const void* descriptor, void (*dispose)(const void*)) {
  RequireLive(call.name, {"the descriptor"}, descriptor);
  live_.erase(descriptor);
  oldest_first_.push_back(descriptor);
  retired_.emplace(descriptor, Retired{call, dispose});
  if (oldest_first_.size() <= kMostRetired) return;
  if (const auto oldest = retired_.extract(oldest_first_.front())) oldest.mapped().dispose(oldest.key());
  oldest_first_.pop_front();
}

}  // namespace foothill::check
