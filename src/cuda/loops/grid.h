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
#define FOOTHILL_OUT_OF_LINE __noinline__
#else
#define FOOTHILL_UNROLL
#define FOOTHILL_OUT_OF_LINE
#endif

namespace foothill::cuda {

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

struct Grid {
  // Enough to fill any card many times over. Beyond it, each thread takes several items.
  static constexpr int64_t kMostBlocks = 1 << 20;

  // `items` is positive.
  static constexpr Grid For(int64_t items, uint32_t threads) {
    const int64_t blocks = CeilDiv(items, threads);
    return {items, static_cast<uint32_t>(blocks < kMostBlocks ? blocks : kMostBlocks), threads};
  }

  // All that one thread does. Neighbouring threads get neighbouring items.
  template <class Body>
  FOOTHILL_HOST_DEVICE void RunThread(uint32_t block, uint32_t thread, const Body& body) const {
    for (int64_t item = int64_t{block} * threads + thread; item < items; item += int64_t{blocks} * threads)
      body(item);
  }

  int64_t items;
  uint32_t blocks;
  uint32_t threads;
};

// Elements that one instruction loads or stores. Its address is a multiple of its size.
template <class T, int kCount = 16 / sizeof(T)>
struct alignas(kCount * sizeof(T)) Pack {
  static constexpr int kSize = kCount;

  FOOTHILL_HOST_DEVICE static bool Aligned(const void* address) {
    return reinterpret_cast<uintptr_t>(address) % sizeof(Pack) == 0;
  }

  T items[kCount];
};

}  // namespace foothill::cuda
