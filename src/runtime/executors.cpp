#include "runtime/executors.h"

#include "runtime/boundary.h"
#include "runtime/handle_table.h"
#include "runtime/observer.h"
#include "runtime/once.h"
#include "runtime/stream.h"

namespace foothill {
namespace {

auto& Executors() { return Immortal<HandleTable<Executor, HandleKind::kExecutor>>(); }

std::shared_ptr<Executor> RequireLive(std::shared_ptr<Executor> executor) {
  Require(executor != nullptr,
          "the executor has been freed, or is not an executor; phase two frees it unless "
          "aclSetAclOpExecutorRepeatable was called");
  return executor;
}

}  // namespace

aclOpExecutor* AddExecutor(std::shared_ptr<Executor> executor) {
  return NoteCreated("executor", static_cast<aclOpExecutor*>(Executors().Add(std::move(executor))));
}

std::shared_ptr<Executor> FindExecutor(const aclOpExecutor* handle) {
  return RequireLive(Executors().Find(handle));
}

void DestroyExecutor(const aclOpExecutor* handle) {
  RequireLive(Executors().Remove(handle));
  NoteDestroyed(handle);
}

void LaunchExecutor(const char* name, void* workspace, uint64_t workspace_size, const aclOpExecutor* handle,
                    aclrtStream stream) {
  NotNull<ACLNN_ERR_PARAM_NULLPTR>(handle, "executor");
  auto executor = RequireLive(
      Executors().FindAndRemoveIf(handle, [](const Executor& found) { return !found.repeatable; }));
  Observer* observer = ActiveObserver();
  if (observer != nullptr && !executor->repeatable) observer->Destroyed(handle);
  const Plan& plan = executor->plan;
  const uint64_t needed = WorkspaceSize(plan);
  if (observer != nullptr && needed > 0 && (workspace == nullptr || workspace_size < needed)) {
    observer->Tolerated(
        name, {"missing workspace",
               fmt::format("{} asked for {} bytes, but is given {}", name, needed,
                           workspace != nullptr ? workspace_size : 0),
               "allocate what phase one asks for, even if it asked for none on another day or device"});
  }
  if (needed > 0 && workspace == nullptr)
    Fail(ACLNN_ERR_PARAM_NULLPTR, "workspace is null, but {} bytes are needed", needed);
  Require(plan.name == name, "the executor was made by {}GetWorkspaceSize", plan.name);
  Require(workspace_size >= needed, "workspaceSize is {}, but {} bytes are needed", workspace_size, needed);

  const Context& context = CurrentContext();
  Task task(std::in_place_type<Launch>, std::move(executor), workspace);
  auto& launch = std::get<Launch>(task);
  launch.executor->BindAddresses(launch.frame.buffers);
  FindStream(context, stream)->Submit(std::move(task));
}

}  // namespace foothill
