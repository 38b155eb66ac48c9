#include "ops/framework/phases.h"

namespace foothill {

void AppendArgument(Plan& plan, const char* name, std::string&& value, double number) {
  plan.arguments->push_back({name, std::move(value), number});
}

// A back end that has only some of the kernels refuses this one.
void RequireCpuBackend() { ActiveBackend().NeedsOf(CheckKernel{}); }

void RequireLive(const char* call, Name name, const aclTensorList* list) { NoteUsedList(call, name, list); }
void RequireLive(const char* call, Name name, const aclScalarList* list) { NoteUsedList(call, name, list); }

void AskForSomeWorkspace(Executor& executor) {
  if (GetSettings().check && executor.plan.workspace_bytes == 0 &&
      std::ranges::any_of(executor.operands, &Operand::used))
    executor.plan.workspace_bytes = Arena::kAlignment;
}

aclnnStatus PhaseTwo(const Signature& signature, void* workspace, uint64_t workspace_size,
                     aclOpExecutor* executor, aclrtStream stream) {
  return Guard(signature.name,
               [&] { LaunchExecutor(signature.name, workspace, workspace_size, executor, stream); });
}

}  // namespace foothill
