#include <cstring>

#include "cpu/index/scatter/strips.h"
#include "cpu/loops/copy.h"

namespace foothill::cpu::scatter {
namespace {

// The one loop that steps over fibers, if they lie side by side in rows. Otherwise -1.
int RowLevel(const Nest<2>& walk) {
  int found = -1;
  for (int level = 0; level < walk.depth; ++level) {
    const int64_t stride = walk.loops[level].strides[Geometry::kOut];
    if (stride == 0) continue;
    if (stride != 1 || found >= 0) return -1;
    found = level;
  }
  return found;
}

// A whole number of cache lines, or zero if a strip that wide would not fit the cache or keep all workers
// busy.
int64_t FibersInStrip(const Problem& problem, int64_t all_fibers) {
  constexpr int64_t kStripBytes = 256 << 10;
  constexpr int64_t kLeastStripsPerWorker = 2;
  const int64_t held_width = problem.NeedsAccumulators() ? int64_t{sizeof(float)} : problem.width;
  const int64_t fibers = std::min(kStripBytes / held_width / problem.geometry.limit,
                                  all_fibers / (kLeastStripsPerWorker * problem.workers));
  return fibers - fibers % (kCacheLine / problem.width);
}

}  // namespace

bool PackedStripRoute::Suits(const Problem& problem) {
  constexpr int64_t kMostBytesPerHit = 8;  // So the strips in flight take at most 4.
  const Geometry& geometry = problem.geometry;
  const int level = RowLevel(geometry.walk);
  if (level < 0 || geometry.slabs.count > 1) return false;
  const int64_t fibers = geometry.walk.loops[level].size;
  // Fibers that interleave in other ways cannot be copied as rows.
  return std::abs(geometry.axis_stride) >= fibers && FibersInStrip(problem, fibers) > 0 &&
         geometry.limit * problem.width <= kMostBytesPerHit * (geometry.count() / fibers);
}

PackedStripRoute::PackedStripRoute(const Problem& problem, Arena& arena)
    : level_(RowLevel(problem.geometry.walk)),
      fibers_(FibersInStrip(problem, problem.geometry.walk.loops[level_].size)),
      hits_(arena.Reserve<uint32_t>(problem.geometry.count())),
      strips_(arena.Reserve(problem.workers * problem.geometry.limit * fibers_, problem.width)),
      accumulators_(problem.ReserveAccumulators(arena, problem.geometry.limit * fibers_)) {}

void PackedStripRoute::Run(const BoundProblem& bound) const {
  const Geometry& whole = bound.problem.geometry;
  const int64_t width = bound.problem.width;
  const Strips strips = {bound, level_, fibers_, bound.Scratch<uint32_t>(hits_)};
  strips.ForEach([&](const Strip& strip, int) {
    Geometry packed = strips.GeometryOf(strip);
    packed.origin = 0;
    packed.axis_stride = strip.fibers;
    TargetReader{bound.problem.kernel, bound.frame, packed}.Read(0, packed.count(), strip.hits.data());
  });

  const Destination out = bound.Prepare(false, accumulators_);
  strips.ForEach([&](const Strip& strip, int worker) {
    Destination packed = out;
    packed.out = bound.Scratch<std::byte>(strips_) + worker * whole.limit * fibers_ * width;
    packed.span = whole.limit * strip.fibers;
    packed.is_dense = true;
    const int64_t bytes = strip.fibers * width;
    const auto in_out = [&](int64_t row) {
      return out.out + (whole.origin + row * whole.axis_stride + strip.first) * width;
    };
    for (int64_t row = 0; row < whole.limit; ++row) std::memcpy(packed.out + row * bytes, in_out(row), bytes);
    const Hits hits = strip.hits;
    bound.updater.apply_hits(packed, {0, packed.span, {&hits, 1}, std::ssize(hits), strip.earlier}, worker);
    for (int64_t row = 0; row < whole.limit; ++row) std::memcpy(in_out(row), packed.out + row * bytes, bytes);
  });
}

}  // namespace foothill::cpu::scatter
