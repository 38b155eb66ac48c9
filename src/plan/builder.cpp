#include "plan/builder.h"

#include <algorithm>

namespace foothill {

[[gnu::always_inline]] inline Tensor PlanBuilder::Bind(Name name, const aclTensor& descriptor,
                                                       bool is_output) {
  Executor& executor = *executor_;
  Tensor tensor{descriptor.view, name};
  tensor.slot = executor.slots();
  executor.planned.Append(descriptor.data.load(std::memory_order_relaxed));
  executor.operands.Append(&descriptor, name, is_output);
  Retain(descriptor);
  return tensor;
}

// Spares most arguments the checks that follow.
inline bool PlanBuilder::IsPlainlySound(int slot, const aclTensor& descriptor) const {
  const uintptr_t address = Address(executor_->planned[slot], 0);
  return descriptor.flaw == Flaw::kNone && address != 0 && (address & descriptor.misalignment) == 0;
}

[[gnu::noinline]] void PlanBuilder::RequireSound(int slot, Waivers waivers) const {
  const Operand& operand = executor_->operands[slot];
  const aclTensor& descriptor = *operand.tensor;
  const Flaw flaw = descriptor.flaw == Flaw::kNone ? Flaw::kNone : FindFlaw(descriptor, waivers);
  if (flaw != Flaw::kNone) Refuse("{} {}", operand.name, DescribeFlaw(descriptor, flaw));
  if (!descriptor.bytes.empty()) executor_->RequireUsableAddress(slot, executor_->planned[slot]);
}

Tensor PlanBuilder::BindInput(Name name, const aclTensor& descriptor, Waivers waivers) {
  Tensor input = Bind(name, descriptor, /*is_output=*/false);
  if (!IsPlainlySound(input.slot, descriptor)) RequireSound(input.slot, waivers);
  if (!staged_.empty()) StageIfItClashed(input);
  return input;
}

Tensor PlanBuilder::BindOutput(Name name, const aclTensor& descriptor, Waivers waivers) {
  Tensor output = Bind(name, descriptor, /*is_output=*/true);
  if (!IsPlainlySound(output.slot, descriptor) || descriptor.broadcast_axis >= 0)
    RequireWritable(output, waivers);
  return output;
}

Tensor PlanBuilder::BindUnchecked(Name name, const aclTensor& descriptor) {
  return Bind(name, descriptor, /*is_output=*/true);
}

void PlanBuilder::RequireWritable(const Tensor& output, Waivers waivers) const {
  RequireSound(output.slot, waivers);
  const int axis = executor_->operands[output.slot].tensor->broadcast_axis;
  Require(axis < 0, "{} has shape {} and stride 0 along dim {}; an output cannot be a broadcast view",
          output.name, output.shape, axis);
}

Tensor PlanBuilder::Before(const Tensor& output) {
  Tensor input = Bind(output.name, *executor_->operands[output.slot].tensor, /*is_output=*/false);
  if (!staged_.empty()) StageIfItClashed(input);
  return input;
}

bool PlanBuilder::AreOneDescriptor(const View& a, const View& b) const {
  return executor_->operands[a.slot].tensor == executor_->operands[b.slot].tensor;
}

[[gnu::noinline]] void PlanBuilder::StageIfItClashed(Tensor& input) {
  if (std::binary_search(staged_.begin(), staged_.end(), input.slot))
    input = {Copied(input, input.dtype), input.name};
}

View PlanBuilder::Temporary(DType dtype, const Shape& shape) {
  const int64_t offset = temporaries_.Reserve(shape.Count(), SizeOf(dtype));
  temporary_bytes_ = std::max(temporary_bytes_, temporaries_.size());
  return View::Dense(dtype, shape, kWorkspaceSlot, offset);
}

View PlanBuilder::Copied(const View& view, DType dtype) {
  const View distinct = view.Unbroadcast();
  View copy = Temporary(dtype, distinct.shape);
  Copy(distinct, copy);
  copy.shape = view.shape;
  return copy;
}

void PlanBuilder::Copy(const View& from, const View& to) {
  Ensure(from.shape == to.shape, "a plan copies between views of two shapes");
  if (to.Count() > 0) Add<CopyKernel>(from, to);
}

void PlanBuilder::Account(const Kernel& kernel) {
  const Needs needs = costs_.NeedsOf(kernel);
  scratch_bytes_ = std::max(scratch_bytes_, needs.scratch_bytes);
  executor_->plan.nanoseconds += needs.nanoseconds;
}

[[gnu::noinline]] bool PlanBuilder::StartAgainIfAnyClash() {
  const std::vector<Clash> clashes = executor_->FindClashes(executor_->planned);
  if (clashes.empty()) return false;
  const size_t before = staged_.size();
  for (const Clash& clash : clashes) staged_.push_back(clash.input);
  std::sort(staged_.begin(), staged_.end());
  staged_.erase(std::unique(staged_.begin(), staged_.end()), staged_.end());
  Ensure(staged_.size() > before, "a plan writes an output before it has bound all its inputs");
  executor_ = std::make_shared<Executor>(executor_->plan.name);
  temporaries_ = {};
  temporary_bytes_ = scratch_bytes_ = 0;
  return true;
}

std::shared_ptr<Executor> PlanBuilder::Finish() {
  if (!executor_->AreApart(executor_->planned) && StartAgainIfAnyClash()) return nullptr;
  Arena workspace;
  workspace.Reserve(temporary_bytes_, 1);
  executor_->plan.scratch_offset = workspace.Reserve(scratch_bytes_, 1);
  executor_->plan.workspace_bytes = workspace.size();
  return std::move(executor_);
}

}  // namespace foothill
