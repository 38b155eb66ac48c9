// Puts the GPU's kernels in the place of the CPU's, so that the conformance suite checks their bodies, their
// geometry, their workspace layout and the order of a plan's steps without a GPU.
#include "cpu/kernels.h"
#include "host_grid.h"

namespace foothill::cpu {

Needs NeedsOfAny(const Kernel& kernel) {
  return std::visit([](const auto& any) { return cuda::NeedsOf(any); }, kernel);
}

// As on a GPU, every step is queued before the host learns of a fault.
void RunSteps(const Plan& plan, const Frame& frame) {
  uint64_t first_position = 0;
  uint64_t stop = 0;
  cuda::FaultMailbox mailbox;
  cuda::EnqueueSteps(plan, frame, {nullptr, {&first_position, &stop, &mailbox, ""}, nullptr},
                     cuda::HostGrid::SetBytes);
  if (const auto fault = mailbox.Read()) throw cuda::FaultMailbox::Describe(*fault);
}

}  // namespace foothill::cpu
