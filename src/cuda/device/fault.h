// How a kernel tells the host of a fault in its data. A device assert would poison the whole process.
#pragma once

#include <atomic>
#include <optional>

#include "kernels/index/indices.h"

namespace foothill::cuda {

struct Fault {
  enum class Kind : int32_t { kBadIndex, kNoConvergence };

  Kind kind;
  const char* operator_name;  // A host pointer, which the GPU only copies.
  int64_t position;           // Of the index in row-major order, or of the matrix in its batch.

  // For kBadIndex.
  int64_t value = 0;
  IndexRange range = {};
  Shape index_shape = {};
};

// One for each unfinished launch, in host memory that the GPU can write.
class FaultMailbox {
 public:
  // Keeps only the first. At most one thread of a launch calls it.
  FOOTHILL_HOST_DEVICE void Post(const Fault& fault) {
    if (full_ != 0) return;
    fault_ = fault;
#if defined(__CUDA_ARCH__)
    __threadfence_system();
#endif
    full_ = 1;
  }

  // The code is kDataFault, and the message does not name the operator.
  static Error Describe(const Fault& fault) {
    if (fault.kind == Fault::Kind::kNoConvergence) {
      return {kDataFault, fmt::format("matrix {} of the batch did not converge", fault.position)};
    }
    return {kDataFault, DescribeBadIndex(fault.index_shape, fault.position, fault.value, fault.range),
            ErrorKind::kIndex};
  }

  // Once the launch has finished.
  std::optional<Fault> Read() const {
    if (full_ == 0) return std::nullopt;
    std::atomic_thread_fence(std::memory_order_acquire);
    return fault_;
  }

 private:
  volatile uint32_t full_ = 0;
  Fault fault_ = {};
};

inline constexpr uint64_t kNoBadPosition = ~uint64_t{0};

// What a kernel needs to find and report a fault, even if it has no workspace.
struct FaultChannel {
  // Also stops the launch's later steps. At most one thread calls it.
  FOOTHILL_HOST_DEVICE void Report(const Fault& fault) const {
    *stop = fault.position;
    mailbox->Post(fault);
  }

  // Two words of device memory, which are not initialised.
  uint64_t* first_position;  // For the AtomicMin of bad positions.
  uint64_t* stop;            // For the gate of the later steps.
  FaultMailbox* mailbox;
  const char* operator_name;
};

// The host cannot know whether a check has failed when it queues the bodies that follow, so they ask this.
struct FaultGate {
  FOOTHILL_HOST_DEVICE bool Closed() const { return position != nullptr && *position != kNoBadPosition; }

  const uint64_t* position = nullptr;
};

}  // namespace foothill::cuda
