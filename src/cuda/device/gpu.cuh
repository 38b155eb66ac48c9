// Launches kernel bodies on a stream.
#pragma once

#include "cuda/device/check.h"
#include "cuda/device/preload.h"
#include "cuda/kernels.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

// __grid_constant__ lets a body index its own arrays where they are, without a copy for each thread.
// Asking for only one block at a time leaves the compiler all the registers that it needs.
template <class Body>
__global__ void __launch_bounds__(ThreadsPerBlock<Body>(), 1)
    RunBody(const Grid grid, const FaultGate gate, const __grid_constant__ Body body) {
  if (!gate.Closed()) grid.RunThread(blockIdx.x, threadIdx.x, body);
}

template <auto kKernel>
inline const bool kRegistered = RegisterKernel(reinterpret_cast<const void*>(kKernel));

class Gpu {
 public:
  explicit Gpu(const StreamResources& resources) : resources_(resources) {}

  template <class Body>
  void Launch(int64_t items, const Body& body) const {
    if (items == 0) return;
    const Grid grid = Grid::For(items, ThreadsPerBlock<Body>());
    LaunchKernel<RunBody<Body>>(grid.blocks, grid.threads, grid, resources_.earlier_steps, body);
  }

  void SetBytes(void* memory, uint8_t byte, int64_t count) const {
    Check(cudaMemsetAsync(memory, byte, count, stream()), "cudaMemsetAsync");
  }

  const FaultChannel& faults() const { return resources_.faults; }

 protected:
  template <auto kKernel, class... Arguments>
  void LaunchKernel(uint32_t blocks, uint32_t threads, const Arguments&... arguments) const {
    static_cast<void>(kRegistered<kKernel>);
    kKernel<<<blocks, threads, 0, stream()>>>(arguments...);
    Check(cudaGetLastError(), "launching a kernel");
  }

  const StreamResources& resources() const { return resources_; }
  cudaStream_t stream() const { return resources_.stream; }

 private:
  StreamResources resources_;
};

}  // namespace foothill::cuda
