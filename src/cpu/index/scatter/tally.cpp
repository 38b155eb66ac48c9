#include "cpu/index/scatter/routes.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/fetch.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu::scatter {

bool TallyRoute::Suits(const Problem& problem) {
  constexpr int64_t kMostSpan = 256 << 10;  // For the counts to stay in the cache.
  constexpr int64_t kLeastHits = 4096;
  constexpr int64_t kLeastHitsPerCount = 16;
  const Geometry& geometry = problem.geometry;
  return geometry.span <= kMostSpan && geometry.count() >= kLeastHits &&
         geometry.count() >= kLeastHitsPerCount * geometry.span * problem.workers;
}

TallyRoute::TallyRoute(const Problem& problem, Arena& arena)
    : pitch_(RoundUp(problem.geometry.span, kCacheLine)),
      counts_(arena.Reserve<int64_t>(pitch_ * problem.workers)) {}

void TallyRoute::Run(const BoundProblem& bound) const {
  constexpr int64_t kBlock = 512;
  const Geometry& geometry = bound.problem.geometry;
  const int workers = bound.problem.workers;
  auto* totals = bound.Scratch<int64_t>(counts_);
  std::fill_n(totals, pitch_ * workers, 0);
  ParallelShares(geometry.count(), kBlock, workers, [&](int64_t begin, int64_t end, int worker) {
    int64_t* counts = totals + worker * pitch_;
    alignas(kCacheLine) uint32_t targets[kBlock];
    for (; begin < end; begin += kBlock) {
      const int64_t count = std::min(kBlock, end - begin);
      bound.reader.Read(begin, begin + count, targets);
      if (std::equal(targets + 1, targets + count, targets)) {
        counts[targets[0]] += count;
        continue;
      }
      ForEachFetched(targets, count, [counts](int64_t, uint32_t target) { ++counts[target]; });
    }
  });

  const Destination destination = bound.Prepare(false);
  const int mergers = std::min(workers, WorkersFor(30.0 * static_cast<double>(geometry.span)));
  ParallelShares(geometry.span, kCacheLine, mergers, [&](int64_t begin, int64_t end, int) {
    for (int worker = 1; worker < workers; ++worker) {
      for (int64_t target = begin; target < end; ++target) totals[target] += totals[worker * pitch_ + target];
    }
    bound.updater.apply_counts(destination, begin, {totals + begin, totals + end});
  });
}

}  // namespace foothill::cpu::scatter
