// Runs a kernel's bodies on the host, one thread index after another.
#pragma once

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <numeric>
#include <random>
#include <string_view>
#include <vector>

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
    ForEachIndex(int64_t{grid.layers} * grid.blocks * grid.threads, [&](int64_t index) {
      const int64_t block = index / grid.threads;
      grid.RunThread(block / grid.blocks, block % grid.blocks, index % grid.threads, body);
    });
  }

  // Has the members of BlockTeam. Its shared memory starts as garbage.
  class Team {
   public:
    explicit Team(int64_t shared_bytes) : shared_(shared_bytes, std::byte{0xff}) {}

    template <class T>
    T* Shared(int64_t offset) const {
      return reinterpret_cast<T*>(shared_.data() + offset);
    }

    static void Wait() {}

    template <class Visit>
    static void ForEach(int count, const Visit& visit) {
      for (int index = 0; index < count; ++index) visit(IsShuffled() ? count - 1 - index : index);
    }

    template <class Visit>
    static bool Any(int count, const Visit& visit) {
      bool any = false;
      ForEach(count, [&](int index) { any |= visit(index); });
      return any;
    }

   private:
    mutable std::vector<std::byte> shared_;
  };

  template <class Body>
  void LaunchTeams(int64_t blocks, int64_t threads, int64_t shared_bytes, const Body& body) const {
    Require(threads <= ThreadsPerBlock<Body>() && shared_bytes <= 48 << 10, "no GPU could launch this block");
    if (!Stopped()) ForEachIndex(blocks, [&](int64_t block) { body(Team(shared_bytes), block); });
  }

  static void SetBytes(void* memory, uint8_t byte, int64_t count) { std::memset(memory, byte, count); }

  const FaultChannel& faults() const { return resources_.faults; }
  bool Stopped() const { return resources_.earlier_steps.Closed(); }

  // Calls visit(index) once for each index below `count`. Shuffled, it goes round in a random coprime step.
  template <class Visit>
  static void ForEachIndex(int64_t count, Visit&& visit) {
    int64_t index = 0;
    int64_t step = 1;
    if (IsShuffled()) {
      std::mt19937_64 random(count);
      std::uniform_int_distribution<int64_t> any(0, count - 1);
      index = any(random);
      for (step = any(random); std::gcd(step, count) != 1;) step = any(random);
    }
    for (int64_t done = 0; done < count; ++done, index = (index + step) % count) visit(index);
  }

 private:
  static bool IsShuffled() {
    static const char* const order = std::getenv("FOOTHILL_TEST_THREAD_ORDER");
    static const bool shuffled = order != nullptr && std::string_view(order) == "shuffled";
    return shuffled;
  }

  StreamResources resources_;
};

}  // namespace foothill::cuda
