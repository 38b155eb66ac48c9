// Cuts a scatter's lanes into strips, which interleave in memory but have no element in common.
#pragma once

#include <span>

#include "cpu/scatter/routes.h"
#include "cpu/shares.h"

namespace foothill::cpu::scatter {

struct Strip {
  int64_t first;  // In steps of the loop that is cut, as is `lanes`.
  int64_t lanes;
  std::span<uint32_t> hits;
  int64_t earlier;  // The hits of the strips before it.
};

struct Strips {
  // Calls visit(strip, worker) for each.
  template <class Visit>
  void ForEach(const Visit& visit) const {
    const Geometry& whole = launch.problem.geometry;
    const int64_t all_lanes = whole.walk.loops[level].size;
    const int64_t per_lane = whole.count() / all_lanes;
    ParallelShares(all_lanes, lanes, launch.problem.workers, [&](int64_t begin, int64_t end, int worker) {
      for (int64_t first = begin; first < end; first += lanes) {
        const int64_t last = std::min(first + lanes, end);
        visit(Strip{first, last - first, {hits + first * per_lane, hits + last * per_lane}, first * per_lane},
              worker);
      }
    });
  }

  Geometry GeometryOf(const Strip& strip) const {
    Geometry part = launch.problem.geometry;
    auto& across = part.walk.loops[level];
    part.origin += strip.first * across.strides[Geometry::kOut];
    part.starts[Geometry::kIndex] += strip.first * across.strides[Geometry::kIndex];
    across.size = strip.lanes;
    part.walk.count = std::ssize(strip.hits);
    return part;
  }

  const Launch& launch;
  int level;      // The loop of the walk that is cut.
  int64_t lanes;  // Steps of that loop in a strip.
  uint32_t* hits;
};

}  // namespace foothill::cpu::scatter
