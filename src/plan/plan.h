// A plan is an operator with every decision made and no address yet.
#pragma once

#include <array>
#include <cstddef>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "kernels/kernel.h"

namespace foothill {

// Slot 0 is the workspace, and the operator's tensors follow.
inline constexpr int kWorkspaceSlot = 0;
inline constexpr int kMaxSlots = 8;

// What a back end asks for, to run one kernel.
struct Needs {
  int64_t scratch_bytes = 0;
  double nanoseconds = 0;  // A rough guess of the work, on one thread.
};

// A list of kernels that allocates nothing for just one, which is what most plans have.
class Steps {
 public:
  Steps() : only_(std::nullopt) {}

  template <class... Arguments>
  const Kernel& Add(Arguments&&... arguments) {
    if (!only_ && several_.empty()) return only_.emplace(std::forward<Arguments>(arguments)...);
    if (only_) several_.push_back(*std::exchange(only_, std::nullopt));
    return several_.emplace_back(std::forward<Arguments>(arguments)...);
  }

  const Kernel* begin() const { return only_ ? &*only_ : several_.data(); }
  const Kernel* end() const { return begin() + (only_ ? 1 : several_.size()); }

 private:
  std::optional<Kernel> only_;
  std::vector<Kernel> several_;
};

// An operator's argument in words: {"self", "FLOAT [4, 5]"}.
struct Argument {
  const char* name;
  std::string value;
};

struct Plan {
  const char* name = nullptr;  // The operator's.
  Steps steps;                 // Run in order, up to the first fault.
  int64_t scratch_offset = 0;  // In the workspace, after the temporaries. The steps use it in turn.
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
};

// What one launch adds to a plan.
struct Frame {
  // The view's first element.
  template <class T = std::byte>
  T* Data(const View& view) const {
    return reinterpret_cast<T*>(reinterpret_cast<uintptr_t>(buffers[view.slot]) + view.offset);
  }

  template <class T = std::byte>
  T* Scratch(int64_t offset = 0) const {
    return reinterpret_cast<T*>(scratch + offset);
  }

  std::array<void*, kMaxSlots> buffers = {};
  std::byte* scratch = nullptr;                        // 64-byte aligned, and not initialised.
  std::shared_ptr<WarningChannel> warnings = nullptr;  // Null if nobody is listening.
};

}  // namespace foothill
