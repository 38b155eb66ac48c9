#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>

#include "cpu/device/thread_pool.h"

namespace foothill::cpu {

// ParallelRanges for work that memory limits. Each worker goes through a contiguous share of its own before
// it helps with the others', so it meets the data that it had in the last pass over the same tensor, and
// finds that in its own cache. The ranges start in no particular order.
template <class Body>
void ParallelShares(int64_t count, int64_t grain, int workers, const Body& body) {
  if (workers <= 1 || count <= grain) return ParallelRanges(count, grain, 1, body);
  constexpr int kMostShares = 64;
  struct alignas(64) Cursor {
    std::atomic<int64_t> next;
  };
  Cursor cursors[kMostShares];
  const int shares = std::min(workers, kMostShares);
  const int64_t length = RangeLength(count, grain, workers);
  const int64_t ranges = CeilDiv(count, length);
  ParallelFor(std::min<int64_t>(workers, ranges), workers, [&](int64_t, int worker) {
    for (int turn = 0; turn < shares; ++turn) {
      const int share = (worker + turn) % shares;
      const int64_t first = ranges * share / shares;
      const int64_t size = ranges * (share + 1) / shares - first;
      std::atomic<int64_t>& next = cursors[share].next;
      while (next < size) {
        const int64_t range = first + next++;
        if (range < first + size) body(range * length, std::min(count, (range + 1) * length), worker);
      }
    }
  });
}

}  // namespace foothill::cpu
