// Launches kernel bodies on a stream.
#pragma once

#include "cuda/device/check.h"
#include "cuda/device/preload.h"
#include "cuda/kernels.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

// The compiler saves registers so that more threads fit, and may spill to that end. A body that has this
// member asks for only one block at a time, which leaves it all that it needs.
template <class Body>
constexpr int LeastResidentBlocks() {
  if constexpr (requires { Body::kNeedsManyRegisters; }) return 1;
  return 0;
}

// __grid_constant__ lets a body index its own arrays where they are, without a copy for each thread.
template <class Body>
__global__ void __launch_bounds__(ThreadsPerBlock<Body>(), LeastResidentBlocks<Body>())
    RunBody(const Grid grid, const FaultGate gate, const __grid_constant__ Body body) {
  if (!gate.Closed()) grid.RunThread(blockIdx.y, blockIdx.x, threadIdx.x, body);
}

// A block's threads, which work in steps. Each step ends when all of them have finished it.
struct BlockTeam {
  template <class T>
  __device__ T* Shared(int64_t offset) const {
    extern __shared__ __align__(64) std::byte shared_memory[];
    return reinterpret_cast<T*>(shared_memory + offset);
  }

  __device__ void Wait() const { __syncthreads(); }

  // Calls visit(index) once for each index below `count`.
  template <class Visit>
  __device__ void ForEach(int count, const Visit& visit) const {
    FOOTHILL_DO_NOT_UNROLL
    for (int index = threadIdx.x; index < count; index += blockDim.x) visit(index);
    Wait();
  }

  // The same, and says whether any call returned true.
  template <class Visit>
  __device__ bool Any(int count, const Visit& visit) const {
    bool any = false;
    FOOTHILL_DO_NOT_UNROLL
    for (int index = threadIdx.x; index < count; index += blockDim.x) any |= visit(index);
    return __syncthreads_or(any) != 0;
  }
};

template <class Body>
__global__ void __launch_bounds__(ThreadsPerBlock<Body>(), 1)
    RunTeams(const FaultGate gate, const __grid_constant__ Body body) {
  if (!gate.Closed()) body(BlockTeam(), blockIdx.x);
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
    LaunchKernel<RunBody<Body>>({.blocks = grid.blocks, .threads = grid.threads, .layers = grid.layers}, grid,
                                resources_.earlier_steps, body);
  }

  // Calls body(team, block) for each block.
  template <class Body>
  void LaunchTeams(int64_t blocks, int64_t threads, int64_t shared_bytes, const Body& body) const {
    LaunchKernel<RunTeams<Body>>({blocks, threads, shared_bytes}, resources_.earlier_steps, body);
  }

  void SetBytes(void* memory, uint8_t byte, int64_t count) const {
    Check(cudaMemsetAsync(memory, byte, count, stream()), "cudaMemsetAsync");
  }

  const FaultChannel& faults() const { return resources_.faults; }

 protected:
  struct Geometry {
    int64_t blocks;
    int64_t threads;
    int64_t shared_bytes = 0;
    int64_t layers = 1;
  };

  template <auto kKernel, class... Arguments>
  void LaunchKernel(Geometry geometry, const Arguments&... arguments) const {
    static_cast<void>(kRegistered<kKernel>);
    kKernel<<<dim3(geometry.blocks, geometry.layers), geometry.threads, geometry.shared_bytes, stream()>>>(
        arguments...);
    Check(cudaGetLastError(), "launching a kernel");
  }

  const StreamResources& resources() const { return resources_; }
  cudaStream_t stream() const { return resources_.stream; }

 private:
  StreamResources resources_;
};

}  // namespace foothill::cuda
