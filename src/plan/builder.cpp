#include "plan/builder.h"

#include "runtime/backend.h"

namespace foothill {

PlanBuilder::PlanBuilder(const char* name) : executor_(std::make_shared<Executor>(name)) {}

void PlanBuilder::Write(const Tensor& tensor) {
  Operand& operand = executor_->operands[tensor.slot];
  if (operand.tensor->bytes.empty()) return;
  for (int axis = 0; axis < tensor.rank(); ++axis) {
    Require(tensor.strides[axis] != 0 || tensor.shape[axis] == 1,
            "{} has shape {} and stride 0 along dim {}; an output cannot be a broadcast view", tensor.name,
            tensor.shape, axis);
  }
  executor_->RequireOwnStart(tensor.slot, executor_->planned);
  operand.written = true;
}

View PlanBuilder::Read(const Tensor& tensor, const Tensor* in_place) {
  Operand& operand = executor_->operands[tensor.slot];
  if (operand.tensor->bytes.empty()) return tensor;
  operand.read = true;
  if (in_place != nullptr) operand.in_place_for = static_cast<uint8_t>(in_place->slot);
  operand.staged = executor_->FindClobberer(tensor.slot, executor_->planned) != 0;
  return operand.staged ? Stage(tensor, tensor.dtype) : View(tensor);
}

// Broadcast axes stay broadcast, so the copy is no larger than the data.
View PlanBuilder::Stage(const View& source, DType dtype) {
  const View distinct = source.Unbroadcast();
  View copy = Temporary(dtype, distinct.shape);
  Add<CopyKernel>(distinct, copy);
  copy.shape = source.shape;
  return copy;
}

View PlanBuilder::Temporary(DType dtype, const Shape& shape) {
  return View::Dense(dtype, shape, kWorkspaceSlot, workspace_.Reserve(shape.Count(), SizeOf(dtype)));
}

void PlanBuilder::Account(const Kernel& kernel) {
  const Needs needs = ActiveBackend().NeedsOf(kernel);
  scratch_bytes_ = std::max(scratch_bytes_, needs.scratch_bytes);
  executor_->plan.nanoseconds += needs.nanoseconds;
}

std::shared_ptr<Executor> PlanBuilder::Finish() {
  executor_->plan.scratch_offset = workspace_.Reserve(scratch_bytes_, 1);
  executor_->plan.workspace_bytes = workspace_.size();
  return std::move(executor_);
}

}  // namespace foothill
