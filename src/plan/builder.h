// What an operator's planner uses to say which kernels to run.
//
// A planner is written as if no output overlapped an input. The builder learns from the kernels which step
// reads and writes what. If an output would overwrite an input too early, the planner is run again, on a copy
// of that input which the plan makes first.
#pragma once

#include <memory>
#include <vector>

#include "core/arena.h"
#include "core/view_algebra.h"
#include "plan/executor.h"

namespace foothill {

// A tensor argument, as a planner sees it. Steps may read back what earlier ones wrote to an output.
struct Tensor : View {
  Name name;
};

class PlanBuilder {
 public:
  // Temporaries that are made while it lives give up their memory when it ends.
  class Scope {
   public:
    explicit Scope(PlanBuilder& plan) : plan_(plan), size_(plan.temporaries_.size()) {}
    ~Scope() { plan_.temporaries_.Rewind(size_); }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    PlanBuilder& plan_;
    int64_t size_;
  };

  PlanBuilder(const char* name, KernelCosts& costs)
      : executor_(std::make_shared<Executor>(name)), costs_(costs) {}

  // Both give the descriptor a slot, and refuse it if it is not sound. They come before any kernel.
  Tensor BindInput(Name name, const aclTensor& descriptor, Waivers waivers = {});
  Tensor BindOutput(Name name, const aclTensor& descriptor, Waivers waivers = {});

  // For an output that some calls ignore. Its view means nothing until RequireWritable has passed.
  Tensor BindUnchecked(Name name, const aclTensor& descriptor);
  void RequireWritable(const Tensor& output, Waivers waivers = {});

  // An input that holds what the output does before the call. It too comes before any kernel.
  Tensor Before(const Tensor& output);
  bool AreOneDescriptor(const View& a, const View& b) const;

  // For what a view does not tell, such as the format.
  const aclTensor& DescriptorOf(const Tensor& tensor) const;

  // Two outputs are refused if they overlap, unless this allows it.
  void LetShare(const Tensor& a, const Tensor& b, Sharing sharing);

  // For an output that a chip writes, though no kernel here needs to.
  void CountAsWritten(const Tensor& output) { Uses(*this).Write(output); }

  // For what Before gave, if a later kernel reads the output itself.
  void CountAsRead(const Tensor& before) { Uses(*this).Read(before); }

  // A dense tensor in the workspace.
  View Temporary(DType dtype, const Shape& shape);

  // A copy in the workspace. Broadcast axes stay broadcast, so it is no larger than the data.
  View Copied(const View& view, DType dtype);
  View Converted(const View& view, DType dtype) { return view.dtype == dtype ? view : Copied(view, dtype); }

  // The same elements in another shape: the view itself if strides can express that, or else a dense copy.
  View Reshaped(const View& view, const Shape& shape);

  // Calls add_kernels(target) to fill a view of this type: `out` itself, or a temporary that is then
  // converted into it.
  template <class AddKernels>
  void Produce(const View& out, DType dtype, const AddKernels& add_kernels) {
    const Scope scope(*this);
    const View target = out.dtype == dtype ? out : Temporary(dtype, out.shape);
    add_kernels(target);
    if (out.dtype != dtype) Copy(target, out);
  }

  // The same for a target of another shape, with out's elements in row-major order.
  template <class AddKernels>
  void ProduceAs(const View& out, DType dtype, const Shape& shape, const AddKernels& add_kernels) {
    const Scope scope(*this);
    const std::optional<View> direct = out.dtype == dtype ? Reshape(out, shape) : std::nullopt;
    const View target = direct ? *direct : Temporary(dtype, shape);
    add_kernels(target);
    if (!direct) Copy(*Reshape(target, out.shape), out);
  }

  // The same, but the target starts with the elements of `self`, which has out's shape and may be
  // Before(out).
  template <class AddKernels>
  void Update(const View& self, const View& out, DType dtype, const Shape& shape,
              const AddKernels& add_kernels) {
    ProduceAs(out, dtype, shape, [&](const View& target) {
      if (target.slot != out.slot) {
        Copy(self, *Reshape(target, self.shape));
      } else if (!AreOneDescriptor(self, out)) {
        Copy(self, out);
      }
      add_kernels(target);
    });
  }

  // Converts, between views of one shape. They may be empty.
  void Copy(const View& from, const View& to);

  // Adds the kernel that has these fields.
  template <class AnyKernel, class... Fields>
  void Add(const Fields&... fields) {
    AddMade([&] { return AnyKernel{fields...}; });
  }

  // Adds the kernel that `make` returns. It is made where it will stay, because a kernel is large.
  template <class Make>
  void AddMade(const Make& make) {
    using AnyKernel = std::invoke_result_t<Make>;
    Uses uses(*this);
    const Kernel& kernel = executor_->plan.steps.Append(std::in_place_type<AnyKernel>, InPlace<Make>{make});
    std::get<AnyKernel>(kernel).Declare(uses);
    Account(kernel);
  }

  // Null if the planner has to run again, from the binding of its first argument on.
  std::shared_ptr<Executor> Finish();

 private:
  template <class Make>
  struct InPlace {
    operator std::invoke_result_t<Make>() const { return make(); }
    const Make& make;
  };

  // Notes what the next step reads and writes. A view here is anything with a slot and an offset.
  class Uses {
   public:
    explicit Uses(PlanBuilder& plan) : plan_(plan), step_(plan.executor_->plan.steps.size()) {}

    void Write(const auto& view) {
      Operand* operand = Find(view);
      if (operand == nullptr || (operand->is_output && operand->used())) return;
      Ensure(operand->is_output, "a plan writes to an input");
      operand->step = step_;
    }

    // An input may be replaced in place only if every view that the step reads of it names the same output.
    [[gnu::always_inline]] void Read(const auto& view, int in_place_for = 0) {
      Operand* operand = Find(view);
      if (operand == nullptr) return;
      if (operand->is_output) return Ensure(operand->used(), "a plan reads an output before writing it");
      const bool disagrees = operand->step == step_ && operand->in_place_for != in_place_for;
      operand->in_place_for = disagrees ? 0 : in_place_for;
      operand->step = step_;
    }

    // Two arguments that are the very same elements give two such views, if the views have one layout and lie
    // equally far into their arguments.
    void ReadOrReplace(const View& view, const View& out) { ReadOrReplace(view, out, SameLayout(view, out)); }
    void ReadOrReplace(const auto& view, const auto& out, bool same_layout) {
      const bool alike = same_layout && view.slot != kWorkspaceSlot && out.slot != kWorkspaceSlot;
      Read(view, alike && Shift(view) == Shift(out) ? out.slot : 0);
    }

   private:
    // Null for a temporary or an empty tensor.
    Operand* Find(const auto& view) const {
      if (view.slot == kWorkspaceSlot) {
        Ensure(view.offset < plan_.temporaries_.size(), "a plan uses a temporary outside its scope");
        return nullptr;
      }
      Operand& operand = plan_.executor_->operands[view.slot];
      return operand.tensor->bytes.empty() ? nullptr : &operand;
    }

    int64_t Shift(const auto& view) const {
      return view.offset - plan_.executor_->operands[view.slot].tensor->view.offset;
    }

    PlanBuilder& plan_;
    int step_;
  };

  Tensor Bind(Name name, const aclTensor& descriptor, bool is_output);
  bool IsPlainlySound(int slot, const aclTensor& descriptor) const;
  void RequireSound(int slot, Waivers waivers);
  void InventAddresses();
  void StageIfItClashed(Tensor& input);
  void Account(const Kernel& kernel);
  bool StartAgainIfAnyClash();

  std::shared_ptr<Executor> executor_;
  KernelCosts& costs_;
  Arena temporaries_;
  int64_t temporary_bytes_ = 0;  // The most at one time.
  int64_t scratch_bytes_ = 0;
  bool lacks_addresses_ = false;
  std::vector<int> staged_;  // The slots of the inputs that are copied first, in order.
};

}  // namespace foothill
