// Runs a kernel's bodies on the host, one thread index after another.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <string_view>

#include "cuda/kernels.h"
#include "cuda/loops/grid.h"

namespace foothill::cuda {

// Has the members of Gpu (src/cuda/device/gpu.cuh). FOOTHILL_TEST_THREAD_ORDER=shuffled chooses the order.
class HostGrid {
 public:
  // Far fewer than on a GPU, so that ordinary cases are split into batches.
  static constexpr int64_t kBatchElements = 20000;

  explicit HostGrid(const StreamResources& resources) : resources_(resources) {}

  template <class Body>
  void Launch(int64_t items, const Body& body) const {
    static_assert(
        std::is_trivially_copyable_v<Body> && sizeof(Body) <= 4096 - sizeof(Grid) - sizeof(FaultGate),
        "it must fit in a kernel's parameters");
    if (items == 0 || Stopped()) return;
    const Grid grid = Grid::For(items, ThreadsPerBlock<Body>());
    ForEachIndex(int64_t{grid.blocks} * grid.threads,
                 [&](int64_t index) { grid.RunThread(index / grid.threads, index % grid.threads, body); });
  }

  static void SetBytes(void* memory, uint8_t byte, int64_t count) { std::memset(memory, byte, count); }

  const FaultChannel& faults() const { return resources_.faults; }
  bool Stopped() const { return resources_.earlier_steps.Closed(); }

  // Calls visit(index) once for each index below `count`. Shuffled, it goes round in a random coprime step.
  template <class Visit>
  static void ForEachIndex(int64_t count, Visit&& visit) {
    static const char* const order = std::getenv("FOOTHILL_TEST_THREAD_ORDER");
    int64_t index = 0;
    int64_t step = 1;
    if (order != nullptr && std::string_view(order) == "shuffled") {
      std::mt19937_64 random(count);
      std::uniform_int_distribution<int64_t> any(0, count - 1);
      index = any(random);
      for (step = any(random); std::gcd(step, count) != 1;) step = any(random);
    }
    for (int64_t done = 0; done < count; ++done, index = (index + step) % count) visit(index);
  }

 private:
  StreamResources resources_;
};

}  // namespace foothill::cuda
