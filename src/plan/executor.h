// An executor: a plan, and the tensors whose addresses each launch binds to it.
#pragma once

#include <atomic>
#include <vector>

#include "core/overlap.h"
#include "plan/descriptors.h"
#include "plan/plan.h"

namespace foothill {

// A tensor argument's name: "self", or "tensors[2]".
struct Name {
  const char* parameter;
  int member = -1;
};

std::string ToString(Name name);

// What an output may have in common with another that says the same.
enum class Sharing : uint8_t { kNothing, kAllElements, kAnyBytes };

// A tensor argument, and how the plan uses it. One that is both read and written is two operands.
struct Operand {
  static constexpr int kUnused = -1;

  bool used() const { return step != kUnused; }

  const aclTensor* tensor = nullptr;  // The executor holds a reference.
  Name name = {};
  bool is_output = false;
  bool may_be_misaligned = false;
  Sharing sharing = Sharing::kNothing;
  int step = kUnused;    // The last that reads an input, or the first that writes an output.
  int in_place_for = 0;  // The slot of the output that may be an input's very elements in that step, or 0.
};

// An output would overwrite an input before the plan has finished reading it.
struct Clash {
  int input;
  int output;
};

struct Executor {
  static constexpr int kInlineSlots = 5;

  explicit Executor(const char* name);
  ~Executor();
  Executor(const Executor&) = delete;
  Executor& operator=(const Executor&) = delete;

  int slots() const { return operands.size(); }

  // The rules that involve addresses, which phase one applies, and phase two again if any has changed.
  void RequireUsableAddress(int slot, const void* address) const {
    const bool is_misaligned = (Address(address, 0) & operands[slot].tensor->misalignment) != 0;
    if (address == nullptr || (is_misaligned && !operands[slot].may_be_misaligned))
      RefuseAddress(slot, address);
  }
  // A quick test that there is nothing to find: there are few operands, and no two extents meet.
  bool AreApart(const Addresses& addresses) const;
  // Gives at least one for each input that has any. Refuses two outputs that share a byte.
  std::vector<Clash> FindClashes(const Addresses& addresses) const;

  // Adds the operands' present addresses to that of the workspace. Refuses any that the plan does not suit.
  void BindAddresses(Addresses& addresses) const;

  [[noreturn]] void RefuseAddress(int slot, const void* address) const;

  Plan plan;
  InlineVector<Operand, kInlineSlots> operands;  // By slot. The workspace's is blank.
  Addresses planned;
  std::atomic<bool> repeatable = false;
};

inline bool Executor::AreApart(const Addresses& addresses) const {
  if (slots() > kInlineSlots) return false;
  uintptr_t begins[kInlineSlots];
  uintptr_t ends[kInlineSlots];
  for (int slot = 1; slot < slots(); ++slot) {
    begins[slot] = Address(addresses[slot], operands[slot].tensor->bytes.begin);
    ends[slot] = Address(addresses[slot], operands[slot].tensor->bytes.end);
    for (int other = 1; other < slot; ++other) {
      if (begins[slot] < ends[other] && begins[other] < ends[slot]) return false;
    }
  }
  return true;
}

// The bytes that a program must provide: a workspace may start at any address.
uint64_t WorkspaceSize(const Plan& plan);

}  // namespace foothill

template <>
struct fmt::formatter<foothill::Name> : foothill::ToStringFormatter<foothill::Name> {};
