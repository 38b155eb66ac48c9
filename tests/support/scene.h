// One operator call's tensors, laid out among guard cells. Declare the operands, Run(), then compare
// Before() and After() with an oracle.
#pragma once

#include <gtest/gtest.h>

#include <deque>
#include <functional>
#include <string>
#include <type_traits>
#include <vector>

#include "support/device.h"
#include "support/host_tensor.h"
#include "support/random.h"

namespace foothill::test {

enum class Layout {
  kDense,       // Row-major, at an aligned address.
  kOffset,      // Row-major, at an address aligned only to the element.
  kPadded,      // Dense rows with gaps between them.
  kTransposed,  // Column-major.
  kPermuted,
  kEveryOther,  // Row-major with all strides doubled.
  kReversed,    // Row-major with all strides negated.
  kMixed,       // Permuted, gapped and partly reversed.
  kBroadcast,   // For inputs only: mixed, with some strides zero.
};
inline const std::vector<Layout> kOutputLayouts = {
    Layout::kDense,    Layout::kOffset,     Layout::kPadded,   Layout::kTransposed,
    Layout::kPermuted, Layout::kEveryOther, Layout::kReversed, Layout::kMixed};

// Half are dense, since that is where the fast routes are.
Layout RandomOutputLayout(Random& random);
Layout RandomInputLayout(Random& random);

// How an output lies against an input.
enum class Overlap {
  kNone,
  kIdentical,    // The same address, and the same strides if the shapes allow.
  kShifted,      // The same, but a few elements earlier or later.
  kCrossed,      // The same memory, each with its own strides.
  kInterleaved,  // Alternate cells, sharing none.
};
inline const std::vector<Overlap> kOverlaps = {Overlap::kIdentical, Overlap::kShifted, Overlap::kCrossed,
                                               Overlap::kInterleaved};
Overlap RandomOverlap(Random& random);

// Where the tensors lie, in a call with one or two inputs.
struct Views {
  Layout self = Layout::kDense;
  Layout other = Layout::kDense;
  Layout out = Layout::kDense;
  Overlap overlap = Overlap::kNone;  // Of the output with self,
  bool overlap_other = false;        // or with the other input.
  uint64_t seed = 0;
};
Views RandomViews(Random& random);

struct Operand {
  std::string name;
  aclDataType type;
  Shape shape;
  Shape strides;
  bool written;
  HostTensor values;  // Left empty to start with garbage.
  size_t block;       // Operands that overlap share a block.
  int64_t low_byte;   // Of the lowest cell, within the block.
  TensorHandle handle;

  aclTensor* get() const { return handle.get(); }
};

// A phase one with these arguments, of which an Operand* stands for the descriptor that it will have.
template <typename Function, typename... Arguments>
PhaseOne Bind(Function phase_one, Arguments... arguments) {
  const auto pass = [](auto argument) {
    if constexpr (std::is_convertible_v<decltype(argument), const Operand*>) {
      return argument->get();
    } else {
      return argument;
    }
  };
  return
      [=](uint64_t* size, aclOpExecutor** executor) { return phase_one(pass(arguments)..., size, executor); };
}

class Scene {
 public:
  explicit Scene(uint64_t seed) : random_(seed) {}

  Operand& Input(const std::string& name, const HostTensor& values, Layout layout = Layout::kDense);
  Operand& Output(const std::string& name, aclDataType type, const Shape& shape,
                  Layout layout = Layout::kDense);
  Operand& InOut(const std::string& name, const HostTensor& values, Layout layout = Layout::kDense);
  // Even if all the outputs are empty.
  void AllowIdleWorkspace() { allows_idle_workspace_ = true; }
  // Moves `output` onto `input`'s memory.
  void Overlay(Operand& output, Operand& input, Overlap overlap);

  // Requires success, and that no byte outside the outputs change. The data arrives only after phase one,
  // which must not read it.
  Outcome Run(const PhaseOne& plan, PhaseTwo run);
  // Requires a data fault, reported once, and that no byte at all change. Returns the message.
  std::string RunToFault(const PhaseOne& plan, PhaseTwo run);

  // Broadcasting makes Before() differ from the values given, so oracles must start from it.
  HostTensor Before(const Operand& operand) const;
  HostTensor After(const Operand& operand) const;

  // Runs `body`, turning a broken requirement into a failure that gives the seed, the case and the views.
  testing::AssertionResult Check(const std::string& description, const std::function<void()>& body) const;

 private:
  struct Block {
    Bytes before;
    Bytes after;
    DeviceMemory memory;
    uint8_t* device = nullptr;  // Within `memory`.
  };

  Operand& Add(const std::string& name, aclDataType type, const Shape& shape, Layout layout, bool written);
  void Materialize();
  void UploadBlocks() const;
  void LaunchAndMove(aclOpExecutor* executor, uint64_t workspace_size, PhaseTwo run);
  Outcome Execute(const PhaseOne& plan, PhaseTwo run);
  void RequireGuardsIntact(bool outputs_may_change) const;

  Random random_;
  bool allows_idle_workspace_ = false;
  std::deque<Operand> operands_;
  std::vector<Block> blocks_;
};

// Runs `body`, and returns a hash of all that the scenes in it read back from their outputs.
uint64_t DigestOf(const std::function<void()>& body);

// Runs `body`. Each scene in it makes its executor repeatable, launches it, and moves all its tensors to less
// aligned memory. It is judged on a second launch.
void WithRebinding(const std::function<void()>& body);

}  // namespace foothill::test
