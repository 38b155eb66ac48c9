#include "plan/executor.h"

#include <algorithm>
#include <limits>

#include "core/arena.h"

namespace foothill {
namespace {

// The executor's operands, at some addresses.
class Placement {
 public:
  Placement(const Executor& executor, const Addresses& addresses)
      : operands_(executor.operands.begin()), addresses_(addresses.begin()), slots_(executor.slots()) {}

  // Tries every pair.
  std::vector<Clash> ClashesAmongFew() const {
    std::vector<Clash> clashes;
    for (int output = 1; output < slots_; ++output) {
      if (!IsWritten(output)) continue;
      for (int other = 1; other < slots_; ++other) {
        if (!operands_[other].used()) continue;
        if (operands_[other].is_output) {
          if (other < output) RequireApart(other, output);
        } else if (Clashes(other, output)) {
          clashes.push_back({other, output});
        }
      }
    }
    return clashes;
  }

  // Sorts the outputs by address, so that long lists do not take quadratic time.
  [[gnu::noinline]] std::vector<Clash> ClashesAmongMany() const {
    // Interleaved views do take quadratic time. After so many pairs, an input whose extent meets an
    // output's is taken to clash with it, and outputs are taken to be apart.
    int64_t pairs_left = (1 << 20) + slots_;
    int64_t output_pairs_left = pairs_left;
    std::vector<int> outputs;
    int first_write = std::numeric_limits<int>::max();
    for (int slot = 1; slot < slots_; ++slot) {
      if (!IsWritten(slot)) continue;
      outputs.push_back(slot);
      first_write = std::min(first_write, operands_[slot].step);
    }
    std::sort(outputs.begin(), outputs.end(),
              [&](int a, int b) { return std::pair(Begin(a), a) < std::pair(Begin(b), b); });
    std::vector<uintptr_t> reach(outputs.size());  // The highest end so far.
    for (size_t i = 0; i < outputs.size(); ++i) {
      reach[i] = std::max(End(outputs[i]), i > 0 ? reach[i - 1] : 0);
      // The nearest is always tried.
      for (size_t j = i; j-- > 0 && reach[j] > Begin(outputs[i]) && (--output_pairs_left >= 0 || j + 1 == i);)
        RequireApart(outputs[j], outputs[i]);
    }

    std::vector<Clash> clashes;
    for (int input = 1; input < slots_; ++input) {
      if (operands_[input].is_output || operands_[input].step < first_write) continue;
      const auto begins_in_time = [&](int output) { return Begin(output) < End(input); };
      auto i = std::partition_point(outputs.begin(), outputs.end(), begins_in_time) - outputs.begin();
      while (i-- > 0 && reach[i] > Begin(input)) {
        if (--pairs_left >= 0 && !Clashes(input, outputs[i])) continue;
        clashes.push_back({input, outputs[i]});
        break;
      }
    }
    return clashes;
  }

 private:
  const aclTensor& TensorAt(int slot) const { return *operands_[slot].tensor; }
  uintptr_t Begin(int slot) const { return Address(addresses_[slot], TensorAt(slot).bytes.begin); }
  uintptr_t End(int slot) const { return Address(addresses_[slot], TensorAt(slot).bytes.end); }
  bool IsWritten(int slot) const { return operands_[slot].is_output && operands_[slot].used(); }

  bool MayShare(int first, int second) const {
    const Sharing sharing = std::min(operands_[first].sharing, operands_[second].sharing);
    return sharing == Sharing::kAnyBytes ||
           (sharing == Sharing::kAllElements &&
            SameElements(TensorAt(first).view, addresses_[first], TensorAt(second).view, addresses_[second]));
  }

  void RequireApart(int first, int second) const {
    if (MayShare(first, second)) return;
    Require(FindOverlap(TensorAt(first).view, addresses_[first], TensorAt(second).view, addresses_[second]) !=
                Overlap::kSome,
            "{} and {} overlap; each output needs its own memory", operands_[first].name,
            operands_[second].name);
  }

  bool Clashes(int input, int output) const {
    return Begin(input) < End(output) && Begin(output) < End(input) && ClashesWithinExtents(input, output);
  }

  bool ClashesWithinExtents(int input, int output) const {
    const Operand& source = operands_[input];
    const Operand& target = operands_[output];
    if (source.step < target.step) return false;
    const View& from = source.tensor->view;
    const View& to = target.tensor->view;
    if (source.in_place_for == output && source.step == target.step &&
        SameElements(from, addresses_[input], to, addresses_[output]) && ElementsAreDistinct(to))
      return false;
    return FindOverlap(from, addresses_[input], to, addresses_[output]) != Overlap::kNone;
  }

  const Operand* operands_;
  void* const* addresses_;
  int slots_;
};

[[gnu::noinline]] void RequirePlanStillHolds(const Executor& executor, const Addresses& addresses) {
  for (int slot = 1; slot < executor.slots(); ++slot) {
    if (executor.operands[slot].used()) executor.RequireUsableAddress(slot, addresses[slot]);
  }
  const std::vector<Clash> clashes = executor.FindClashes(addresses);
  if (clashes.empty()) return;
  Refuse("the new addresses make {} overlap {}, which this executor was not planned for; run phase one again",
         executor.operands[clashes[0].output].name, executor.operands[clashes[0].input].name);
}

}  // namespace

std::string ToString(Name name) {
  return name.member < 0 ? name.parameter : fmt::format("{}[{}]", name.parameter, name.member);
}

Executor::Executor(const char* name) {
  plan.name = name;
  operands.Append();
  planned.Append();
}

Executor::~Executor() {
  for (int slot = 1; slot < slots(); ++slot) Release(*operands[slot].tensor);
}

void Executor::RefuseAddress(int slot, const void* address) const {
  const Name name = operands[slot].name;
  const View& view = operands[slot].tensor->view;
  Require(address != nullptr, "{} has shape {}, but its data is null", name, view.shape);
  Refuse("{} is at {}, but {} data must be aligned to {} bytes", name, address, view.dtype,
         AlignmentOf(view.dtype));
}

std::vector<Clash> Executor::FindClashes(const Addresses& addresses) const {
  constexpr int kFew = 16;
  const Placement placement(*this, addresses);
  return slots() <= kFew ? placement.ClashesAmongFew() : placement.ClashesAmongMany();
}

void Executor::BindAddresses(Addresses& addresses) const {
  void** bound = addresses.AppendUninitialised(slots() - 1);
  void* const* before = planned.begin();
  bool moved = false;
  for (const Operand& operand : std::span(operands).subspan(1))
    moved |= (*bound++ = operand.tensor->data.load(std::memory_order_relaxed)) != *++before;
  if (moved) RequirePlanStillHolds(*this, addresses);
}

uint64_t WorkspaceSize(const Plan& plan) {
  return plan.workspace_bytes == 0 ? 0 : plan.workspace_bytes + Arena::kAlignment;
}

}  // namespace foothill
