// An executor: a plan, and the tensors whose addresses each launch binds to it.
#pragma once

#include <atomic>
#include <memory>

#include "core/overlap.h"
#include "plan/descriptors.h"
#include "plan/plan.h"

namespace foothill {

// A tensor argument, and how the plan uses it. An empty one is neither read nor written.
struct Operand {
  TensorReference tensor;
  const char* name = nullptr;
  bool read = false;
  bool written = false;
  bool staged = false;       // It is copied to the workspace before anything is written.
  uint8_t in_place_for = 0;  // The slot of the output that may be the very same elements.
};

using Addresses = std::array<void*, kMaxSlots>;

struct Executor {
  explicit Executor(const char* name) { plan.name = name; }

  // The rules that involve addresses, which phase one applies, and phase two again if any has changed.
  void RequireUsableAddress(int slot, const Addresses& addresses) const {
    const auto address = reinterpret_cast<uintptr_t>(addresses[slot]);
    if (address == 0 || (address & operands[slot].tensor->misalignment) != 0)
      RefuseAddress(slot, addresses[slot]);
  }
  void RequireOwnStart(int output, const Addresses& addresses) const;
  // The slot of an output that would overwrite this input before it has been read, or 0.
  int FindClobberer(int input, const Addresses& addresses) const;

  [[noreturn]] void RefuseAddress(int slot, const void* address) const;

  Plan plan;
  int slots = kWorkspaceSlot + 1;
  std::array<Operand, kMaxSlots> operands;
  Addresses planned = {};
  std::atomic<bool> repeatable = false;
};

inline void Executor::RequireOwnStart(int output, const Addresses& addresses) const {
  const auto start = [&](int slot) { return Address(addresses[slot], operands[slot].tensor->view.offset); };
  for (int other = 1; other < slots; ++other) {
    if (other == output || !operands[other].written) continue;
    Require(start(other) != start(output),
            "{} and {} start at the same address; each output needs its own memory", operands[other].name,
            operands[output].name);
  }
}

aclOpExecutor* AddExecutor(std::shared_ptr<Executor> executor);
std::shared_ptr<Executor> FindExecutor(const aclOpExecutor* handle);
void DestroyExecutor(const aclOpExecutor* handle);

// The bytes that a program must provide: a workspace may start at any address.
uint64_t WorkspaceSize(const Plan& plan);

// Phase two of the operator `name`.
void LaunchExecutor(const char* name, void* workspace, uint64_t workspace_size, const aclOpExecutor* handle,
                    aclrtStream stream);

}  // namespace foothill
