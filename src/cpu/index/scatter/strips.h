// Cuts a scatter's fibers into strips, which interleave in memory but have no element in common.
#pragma once

#include <span>

#include "cpu/index/scatter/routes.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::scatter {

struct Strip {
  int64_t first;  // In steps of the loop that is cut, as is `fibers`.
  int64_t fibers;
  std::span<uint32_t> hits;
  int64_t earlier;  // The hits of the strips before it.
};

struct Strips {
  // Calls visit(strip, worker) for each.
  template <class Visit>
  void ForEach(const Visit& visit) const {
    const Geometry& whole = bound.problem.geometry;
    const int64_t all_fibers = whole.walk.loops[level].size;
    const int64_t per_fiber = whole.count() / all_fibers;
    ParallelShares(all_fibers, fibers, bound.problem.workers, [&](int64_t begin, int64_t end, int worker) {
      for (int64_t first = begin; first < end; first += fibers) {
        const int64_t last = std::min(first + fibers, end);
        visit(
            Strip{
                first, last - first, {hits + first * per_fiber, hits + last * per_fiber}, first * per_fiber},
            worker);
      }
    });
  }

  Geometry GeometryOf(const Strip& strip) const {
    Geometry part = bound.problem.geometry;
    auto& across = part.walk.loops[level];
    part.origin += strip.first * across.strides[Geometry::kOut];
    part.starts[Geometry::kIndex] += strip.first * across.strides[Geometry::kIndex];
    across.size = strip.fibers;
    part.walk.count = std::ssize(strip.hits);
    return part;
  }

  const BoundProblem& bound;
  int level;       // The loop of the walk that is cut.
  int64_t fibers;  // Steps of that loop in a strip.
  uint32_t* hits;
};

}  // namespace foothill::cpu::scatter
