#include "plan/executor.h"

#include "core/arena.h"
#include "core/overlap.h"
#include "runtime/boundary.h"
#include "runtime/handle_table.h"
#include "runtime/immortal.h"
#include "runtime/observer.h"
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

[[gnu::noinline]] void RequirePlanStillHolds(const Executor& executor, const Addresses& addresses) {
  for (int slot = 1; slot < executor.slots; ++slot) {
    const Operand& operand = executor.operands[slot];
    if (operand.read || operand.written) executor.RequireUsableAddress(slot, addresses);
    if (operand.written) executor.RequireOwnStart(slot, addresses);
    if (!operand.read || operand.staged) continue;
    if (const int output = executor.FindClobberer(slot, addresses)) {
      Refuse(
          "the new addresses make {} overlap {}, which this executor was not planned for; run phase one "
          "again",
          executor.operands[output].name, operand.name);
    }
  }
}

void BindAddresses(const Executor& executor, Addresses& addresses) {
  bool moved = false;
  for (int slot = 1; slot < executor.slots; ++slot) {
    addresses[slot] = executor.operands[slot].tensor->data.load(std::memory_order_relaxed);
    moved |= addresses[slot] != executor.planned[slot];
  }
  if (moved) RequirePlanStillHolds(executor, addresses);
}

}  // namespace

void Executor::RefuseAddress(int slot, const void* address) const {
  const char* name = operands[slot].name;
  const View& view = operands[slot].tensor->view;
  Require(address != nullptr, "{} has shape {}, but its data is null", name, view.shape);
  Refuse("{} is at {}, but {} data must be aligned to {} bytes", name, address, view.dtype,
         AlignmentOf(view.dtype));
}

int Executor::FindClobberer(int input, const Addresses& addresses) const {
  const aclTensor& source = *operands[input].tensor;
  const void* from = addresses[input];
  for (int output = 1; output < slots; ++output) {
    if (!operands[output].written) continue;
    const aclTensor& target = *operands[output].tensor;
    const void* to = addresses[output];
    if (!Intersect(source.bytes, from, target.bytes, to)) continue;
    if (output == operands[input].in_place_for && SameElements(source.view, from, target.view, to) &&
        ElementsAreDistinct(target.view))
      continue;
    if (FindOverlap(source.view, from, target.view, to) != Overlap::kNone) return output;
  }
  return 0;
}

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

uint64_t WorkspaceSize(const Plan& plan) {
  return plan.workspace_bytes == 0 ? 0 : plan.workspace_bytes + Arena::kAlignment;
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
  if (needed > 0 && workspace == nullptr)
    Fail(ACLNN_ERR_PARAM_NULLPTR, "workspace is null, but {} bytes are needed", needed);
  Require(plan.name == name, "the executor was made by {}GetWorkspaceSize", plan.name);
  Require(workspace_size >= needed, "workspaceSize is {}, but {} bytes are needed", workspace_size, needed);

  const Context& context = CurrentContext();
  Task task(std::in_place_type<Launch>);
  auto& launch = std::get<Launch>(task);
  Frame& frame = launch.frame;
  BindAddresses(*executor, frame.buffers);
  if (needed > 0) {
    std::byte* aligned =
        static_cast<std::byte*>(workspace) + (-Address(workspace, 0) & (Arena::kAlignment - 1));
    frame.buffers[kWorkspaceSlot] = aligned;
    frame.scratch = aligned + plan.scratch_offset;
  }
  const auto target = FindStream(context, stream);
  if (observer != nullptr) observer->Launching(*target, *executor, workspace, launch);
  launch.plan = {std::move(executor), &plan};
  target->queue->Submit(std::move(task));
}

}  // namespace foothill
