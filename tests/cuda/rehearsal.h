// Puts a GPU kernel in the place of the CPU's, so that the conformance suite checks its bodies, its geometry
// and its workspace layout without a GPU.
#pragma once

#include "cpu/kernels.h"
#include "host_grid.h"

namespace foothill::cuda {

template <class Body>
void WithFaultChannel(Body&& body) {
  uint64_t first_position = 0;
  FaultMailbox mailbox;
  body(FaultChannel{&first_position, &mailbox, ""});
  if (const auto fault = mailbox.Take()) throw FaultMailbox::Describe(*fault);
}

}  // namespace foothill::cuda

// `Launcher` is HostGrid, or a class that adds to it.
#define FOOTHILL_REHEARSE(Kind, Launcher)                                                   \
  foothill::Needs foothill::cpu::NeedsOf(const Kind& kernel) {                              \
    return {cuda::ScratchBytes<cuda::Launcher>(kernel)};                                    \
  }                                                                                         \
  void foothill::cpu::Run(const Kind& kernel, const Frame& frame) {                         \
    cuda::WithFaultChannel(                                                                 \
        [&](const auto& faults) { cuda::Enqueue(cuda::Launcher(faults), kernel, frame); }); \
  }
