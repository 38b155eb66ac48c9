// What an operator uses to say what it reads, what it writes, and which kernels to run.
#pragma once

#include <memory>

#include "core/arena.h"
#include "plan/executor.h"

namespace foothill {

// A tensor argument, as an operator sees it.
struct Tensor : View {
  const char* name;
};

class PlanBuilder {
 public:
  explicit PlanBuilder(const char* name);

  // Gives the descriptor a slot. Its view means nothing until RequireSound has passed.
  Tensor Bind(const char* name, const aclTensor& descriptor);
  void RequireSound(const Tensor& tensor) const;

  // Declares an output. All outputs come before any input.
  void Write(const Tensor& tensor);

  // Declares an input, and returns a view that holds its values however the outputs are written: the
  // tensor itself, or a copy in the workspace if an output overlaps it. `in_place` names an output that
  // the kernel allows to be the very same elements.
  View Read(const Tensor& tensor, const Tensor* in_place = nullptr);

  // A dense tensor in the workspace.
  View Temporary(DType dtype, const Shape& shape);

  // The view itself if it has this type, and otherwise a converted copy in the workspace.
  View Converted(const View& view, DType dtype) { return view.dtype == dtype ? view : Stage(view, dtype); }

  // Calls add_kernels(target) to fill a view of this type: `out` itself, or a temporary that is then
  // converted into it.
  template <class AddKernels>
  void Produce(const View& out, DType dtype, const AddKernels& add_kernels) {
    const View target = out.dtype == dtype ? out : Temporary(dtype, out.shape);
    add_kernels(target);
    if (out.dtype != dtype) Add<CopyKernel>(target, out);
  }

  // Adds the kernel that has these fields. It is made where it will stay, because a kernel is large.
  template <class AnyKernel, class... Fields>
  void Add(const Fields&... fields) {
    const auto make = [&] { return AnyKernel{fields...}; };
    Account(executor_->plan.steps.Add(std::in_place_type<AnyKernel>, InPlace<decltype(make)>{make}));
  }

  std::shared_ptr<Executor> Finish();

 private:
  template <class Make>
  struct InPlace {
    operator std::invoke_result_t<Make>() const { return make(); }
    Make make;
  };

  void Account(const Kernel& kernel);
  View Stage(const View& source, DType dtype);

  std::shared_ptr<Executor> executor_;
  Arena workspace_;
  int64_t scratch_bytes_ = 0;
};

inline Tensor PlanBuilder::Bind(const char* name, const aclTensor& descriptor) {
  const int slot = executor_->slots++;
  executor_->operands[slot].tensor = Retain(descriptor);
  executor_->operands[slot].name = name;
  executor_->planned[slot] = descriptor.data.load(std::memory_order_relaxed);
  Tensor tensor{descriptor.view, name};
  tensor.slot = slot;
  return tensor;
}

inline void PlanBuilder::RequireSound(const Tensor& tensor) const {
  const aclTensor& descriptor = *executor_->operands[tensor.slot].tensor;
  Require(descriptor.flaw.empty(), "{} {}", tensor.name, descriptor.flaw);
  if (!descriptor.bytes.empty()) executor_->RequireUsableAddress(tensor.slot, executor_->planned);
}

}  // namespace foothill
