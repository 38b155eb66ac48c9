#include "plan/builder.h"

#include <algorithm>
#include <map>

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

[[gnu::noinline]] void PlanBuilder::RequireSound(int slot, Waivers waivers) {
  Operand& operand = executor_->operands[slot];
  const aclTensor& descriptor = *operand.tensor;
  operand.may_be_misaligned = waivers.misaligned;
  const Flaw flaw = descriptor.flaw == Flaw::kNone ? Flaw::kNone : FindFlaw(descriptor, waivers);
  if (flaw != Flaw::kNone) Refuse("{} {}", operand.name, DescribeFlaw(descriptor, flaw));
  if (descriptor.bytes.empty()) return;
  if (executor_->planned[slot] == nullptr) {
    lacks_addresses_ = true;
  } else {
    executor_->RequireUsableAddress(slot, executor_->planned[slot]);
  }
}

Tensor PlanBuilder::BindInput(Name name, const aclTensor& descriptor, Waivers waivers) {
  Tensor input = Bind(name, descriptor, /*is_output=*/false);
  if (!IsPlainlySound(input.slot, descriptor)) RequireSound(input.slot, waivers);
  if (!staged_.empty()) StageIfItClashed(input);
  return input;
}

Tensor PlanBuilder::BindOutput(Name name, const aclTensor& descriptor, Waivers waivers) {
  Tensor output = Bind(name, descriptor, /*is_output=*/true);
  if (!IsPlainlySound(output.slot, descriptor) || !descriptor.is_row_major) RequireWritable(output, waivers);
  return output;
}

Tensor PlanBuilder::BindUnchecked(Name name, const aclTensor& descriptor) {
  return Bind(name, descriptor, /*is_output=*/true);
}

void PlanBuilder::RequireWritable(const Tensor& output, Waivers waivers) {
  RequireSound(output.slot, waivers);
  const aclTensor& descriptor = *executor_->operands[output.slot].tensor;
  if (descriptor.bytes.empty() || ElementsAreDistinct(descriptor.view)) return;
  for (int axis = 0; axis < output.rank(); ++axis) {
    Require(output.shape[axis] == 1 || output.strides[axis] != 0,
            "{} has shape {} and stride 0 along dim {}; an output cannot be a broadcast view", output.name,
            output.shape, axis);
  }
  Require(FindSelfOverlap(output) != Overlap::kSome,
          "{} has shape {} and strides {}, so it overlaps itself; an output may hold each element only once",
          output.name, output.shape, ToString(descriptor.strides()));
}

Tensor PlanBuilder::Before(const Tensor& output) {
  Tensor input = Bind(output.name, *executor_->operands[output.slot].tensor, /*is_output=*/false);
  if (!staged_.empty()) StageIfItClashed(input);
  return input;
}

bool PlanBuilder::AreOneDescriptor(const View& a, const View& b) const {
  return executor_->operands[a.slot].tensor == executor_->operands[b.slot].tensor;
}

// A tensor that has been staged is in the workspace, so it is found by its name.
const aclTensor& PlanBuilder::DescriptorOf(const Tensor& tensor) const {
  const auto is_it = [&](const Operand& operand) {
    return operand.name.parameter == tensor.name.parameter && operand.name.member == tensor.name.member;
  };
  return *std::ranges::find_if(executor_->operands, is_it)->tensor;
}

void PlanBuilder::LetShare(const Tensor& a, const Tensor& b, Sharing sharing) {
  executor_->operands[a.slot].sharing = executor_->operands[b.slot].sharing = sharing;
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
  const View distinct = view.Count() > 0 ? view.Unbroadcast() : view;
  View copy = Temporary(dtype, distinct.shape);
  Copy(distinct, copy);
  copy.shape = view.shape;
  return copy;
}

View PlanBuilder::Reshaped(const View& view, const Shape& shape) {
  if (const std::optional<View> same = Reshape(view, shape)) return *same;
  const View copy = Temporary(view.dtype, view.shape);
  Copy(view, copy);
  return *Reshape(copy, shape);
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

// A program may plan first and set addresses later. Each descriptor that has none is planned as if it had
// memory of its own, at an address that no process has, so phase two finds it changed and checks it.
[[gnu::noinline]] void PlanBuilder::InventAddresses() {
  std::map<const aclTensor*, uintptr_t> invented;
  uintptr_t next = uintptr_t{1} << 63;
  for (int slot = 1; slot < executor_->slots(); ++slot) {
    const aclTensor* tensor = executor_->operands[slot].tensor;
    if (executor_->planned[slot] != nullptr || tensor->bytes.empty()) continue;
    const auto [entry, is_new] = invented.try_emplace(tensor, next - tensor->bytes.begin);
    if (is_new) next += tensor->bytes.end - tensor->bytes.begin;
    executor_->planned[slot] = reinterpret_cast<void*>(entry->second);
  }
}

std::shared_ptr<Executor> PlanBuilder::Finish() {
  if (lacks_addresses_) InventAddresses();
  if (!executor_->AreApart(executor_->planned) && StartAgainIfAnyClash()) return nullptr;
  Arena workspace;
  workspace.Reserve(temporary_bytes_, 1);
  executor_->plan.scratch_offset = workspace.Reserve(scratch_bytes_, 1);
  executor_->plan.workspace_bytes = workspace.size();
  return std::move(executor_);
}

}  // namespace foothill
