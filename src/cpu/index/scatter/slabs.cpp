#include "cpu/index/scatter/routes.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::scatter {

bool SlabRoute::Suits(const Problem& problem) {
  constexpr int64_t kCachedBytes = 8 << 20;
  const Geometry& geometry = problem.geometry;
  const int64_t bytes = geometry.slab_span * problem.width;
  if (geometry.slab_span > kMostRegionSpan / 2) return false;
  // Sorting pays only by making hits share cache lines, or by giving idle workers something to own.
  const bool is_local = bytes <= kCachedBytes || !IsCrowded(geometry.per_slab(), bytes);
  return is_local && 2 * geometry.slabs.count > problem.workers;
}

SlabRoute::SlabRoute(const Problem& problem, Arena& arena) {
  constexpr int64_t kRegionBytes = 16 << 10;
  constexpr int64_t kLeastHits = 256;
  const Geometry& geometry = problem.geometry;
  const int64_t for_enough_hits = geometry.span / CeilDiv(geometry.count(), kLeastHits);
  pitch_ = std::min(std::max({kRegionBytes / problem.width, for_enough_hits, geometry.slab_span}),
                    kMostRegionSpan / 2);
  hits_ = arena.Reserve<uint32_t>(geometry.count());
  accumulators_ = problem.ReserveAccumulators(arena, std::min(geometry.span, pitch_ + geometry.slab_span));
}

void SlabRoute::Run(const BoundProblem& bound) const {
  const Geometry& geometry = bound.problem.geometry;
  const int workers = bound.problem.workers;
  auto* hits = bound.Scratch<uint32_t>(hits_);
  ParallelShares(geometry.count(), kCacheLine, workers,
                 [&](int64_t begin, int64_t end, int) { bound.reader.Read(begin, end, hits + begin); });

  const Destination destination = bound.Prepare(true, accumulators_);
  const int64_t per_slab = geometry.per_slab();
  ParallelShares(CeilDiv(geometry.span, pitch_), 1, workers, [&](int64_t begin, int64_t end, int worker) {
    int64_t slab = geometry.SlabsBelow(begin * pitch_);
    for (int64_t region = begin; region < end; ++region) {
      const int64_t first = std::exchange(slab, geometry.SlabsBelow((region + 1) * pitch_));
      if (first == slab) continue;
      const Hits own(hits + first * per_slab, hits + slab * per_slab);
      const int64_t start = geometry.slabs.At(first)[0];
      const int64_t span = geometry.slabs.At(slab - 1)[0] + geometry.slab_span - start;
      bound.updater.apply_hits(destination, {start, span, {&own, 1}, std::ssize(own), first * per_slab},
                               worker);
    }
  });
}

}  // namespace foothill::cpu::scatter
