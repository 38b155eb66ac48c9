// Launch geometry: how a kernel's items are dealt to GPU threads. The host can run all of it.
//
// Each kernel in this folder is ScratchBytes<Gpu>(kernel), and Enqueue(gpu, kernel, frame), which launches
// bodies, where a body is a trivially copyable struct whose operator()(int64_t item) does one item's work.
// Items may run in any order, or at once. `gpu` is a Gpu (cuda/device/gpu.cuh) in the product, and a plain
// loop in the tests.
#pragma once

#include <cstdint>

#include "core/numbers.h"

// Unrolling keeps an array that the loop indexes in registers.
#if defined(__CUDA_ARCH__)
#define FOOTHILL_UNROLL _Pragma("unroll")
#define FOOTHILL_DO_NOT_UNROLL _Pragma("unroll 1")
#define FOOTHILL_OUT_OF_LINE __noinline__
#else
#define FOOTHILL_UNROLL
#define FOOTHILL_DO_NOT_UNROLL
#define FOOTHILL_OUT_OF_LINE
#endif

namespace foothill::cuda {

inline constexpr int kWarpThreads = 32;

// A body may choose another size with a member of this name.
inline constexpr uint32_t kThreadsPerBlock = 256;

template <class Body>
FOOTHILL_HOST_DEVICE constexpr uint32_t ThreadsPerBlock() {
  if constexpr (requires { Body::kThreadsPerBlock; }) {
    return Body::kThreadsPerBlock;
  } else {
    return kThreadsPerBlock;
  }
}

// A thread for each item. With a loop over several, the compiler would spend instructions and registers on
// preparing for later items that seldom come.
struct Grid {
  static constexpr int64_t kMostBlocks = 1 << 30;  // In a layer.

  // `items` is positive.
  static constexpr Grid For(int64_t items, uint32_t threads) {
    const int64_t blocks = CeilDiv(items, threads);
    const int64_t layers = CeilDiv(blocks, kMostBlocks);
    return {items, static_cast<uint32_t>(layers), static_cast<uint32_t>(CeilDiv(blocks, layers)), threads};
  }

  // Neighbouring threads get neighbouring items.
  template <class Body>
  FOOTHILL_HOST_DEVICE void RunThread(uint32_t layer, uint32_t block, uint32_t thread,
                                      const Body& body) const {
    const auto item = static_cast<int64_t>((uint64_t{layer} * blocks + block) * threads + thread);
    if (item < items) body(item);
  }

  int64_t items;
  uint32_t layers;
  uint32_t blocks;  // In each.
  uint32_t threads;
};

}  // namespace foothill::cuda
