// A plan is an operator with every decision made and no address yet.
#pragma once

#include <cstddef>
#include <memory>
#include <string>
#include <vector>

#include "core/inline_vector.h"
#include "kernels/kernel.h"

namespace foothill {

// Slot 0 is the workspace, and the operator's tensors follow.
inline constexpr int kWorkspaceSlot = 0;

// One for each slot.
using Addresses = InlineVector<void*, 8>;

// What a back end asks for, to run one kernel.
struct Needs {
  int64_t scratch_bytes = 0;
  double nanoseconds = 0;  // A rough guess of the work, on one thread.
};

// A back end, as far as planning goes.
class KernelCosts {
 public:
  virtual ~KernelCosts() = default;

  // Refuses a kernel that the back end lacks, or that is beyond its limits.
  virtual Needs NeedsOf(const Kernel& kernel) = 0;
};

// An operator's argument in words: {"self", "FLOAT [4, 5]"}.
struct Argument {
  const char* name;
  std::string value;
  double number = 0;  // If it is one, or a scalar.
};

struct Plan {
  const char* name = nullptr;     // The operator's.
  InlineVector<Kernel, 1> steps;  // Run in order, up to the first fault.
  int64_t scratch_offset = 0;     // In the workspace, after the temporaries. The steps use it in turn.
  int64_t workspace_bytes = 0;
  double nanoseconds = 0;
  std::unique_ptr<std::vector<Argument>> arguments;  // Only if DescribesCalls().
};

// Something in a kernel's data that is allowed, but probably a mistake.
struct Warning {
  const char* rule;
  std::string headline;
  std::string fix;
};

class WarningChannel {
 public:
  virtual ~WarningChannel() = default;
  virtual void Warn(const Warning& warning) = 0;
  // A kernel has drawn these bands of a seed's exponential noise.
  virtual void DrewNoise(uint64_t seed, uint64_t first_band, uint64_t bands) = 0;
};

// What one launch adds to a plan.
struct Frame {
  // The view's first element.
  template <class T = std::byte, class AnyView>
  T* Data(const AnyView& view) const {
    return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(buffers[view.slot]) + view.offset);
  }

  template <class T = std::byte>
  T* Scratch(int64_t offset = 0) const {
    return reinterpret_cast<T*>(scratch + offset);
  }

  Addresses buffers;
  std::byte* scratch = nullptr;                        // 64-byte aligned, and not initialised.
  std::shared_ptr<WarningChannel> warnings = nullptr;  // Null if nobody is listening.
};

}  // namespace foothill
