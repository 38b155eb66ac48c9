#include "ops/framework/phases.h"

namespace foothill {

void AppendArgument(Plan& plan, const char* name, std::string&& value) {
  plan.arguments->push_back({name, std::move(value)});
}

aclnnStatus PhaseTwo(const Signature& signature, void* workspace, uint64_t workspace_size,
                     aclOpExecutor* executor, aclrtStream stream) {
  return Guard(signature.name,
               [&] { LaunchExecutor(signature.name, workspace, workspace_size, executor, stream); });
}

}  // namespace foothill
