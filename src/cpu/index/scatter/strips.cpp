#include "cpu/index/scatter/strips.h"

namespace foothill::cpu::scatter {
namespace {

// The loop that steps over the most fibers. It has none if there is only one fiber.
int WidestLevel(const Nest<2>& walk) {
  const auto fibers = [&](int level) {
    return walk.loops[level].strides[Geometry::kOut] != 0 ? walk.loops[level].size : 0;
  };
  int widest = 0;
  for (int level = 1; level < walk.depth; ++level) widest = fibers(level) > fibers(widest) ? level : widest;
  return widest;
}

// Narrower strips would share too many cache lines with their neighbours.
constexpr int64_t kLeastStripBytes = 512;

}  // namespace

bool StripRoute::Suits(const Problem& problem) {
  constexpr int64_t kCachedBytes = 16 << 20;
  constexpr int64_t kFewRows = 64;
  const Geometry& geometry = problem.geometry;
  const auto& across = geometry.walk.loops[WidestLevel(geometry.walk)];
  const int64_t bytes_across = across.size * across.strides[Geometry::kOut] * problem.width;
  const bool is_local = geometry.span * problem.width <= kCachedBytes || geometry.limit <= kFewRows;
  return is_local && geometry.span <= kMostRegionSpan && !problem.NeedsAccumulators() &&
         std::min(across.size, bytes_across / kLeastStripBytes) >= problem.workers;
}

StripRoute::StripRoute(const Problem& problem, Arena& arena)
    : level_(WidestLevel(problem.geometry.walk)), hits_(arena.Reserve<uint32_t>(problem.geometry.count())) {
  constexpr int64_t kStripBytes = 256 << 10;
  const auto& across = problem.geometry.walk.loops[level_];
  const int64_t bytes_across = std::max(kLeastStripBytes, kStripBytes / problem.geometry.limit);
  const int64_t strips = CeilDiv(across.size * across.strides[Geometry::kOut] * problem.width, bytes_across);
  fibers_ = CeilDiv(across.size, RoundUp(strips, problem.workers));
}

void StripRoute::Run(const BoundProblem& bound) const {
  const Strips strips = {bound, level_, fibers_, bound.Scratch<uint32_t>(hits_)};
  strips.ForEach([&](const Strip& strip, int) {
    const Geometry part = strips.GeometryOf(strip);
    TargetReader{bound.problem.kernel, bound.frame, part}.Read(0, part.count(), strip.hits.data());
  });
  const Destination destination = bound.Prepare(false);
  strips.ForEach([&](const Strip& strip, int) {
    const Hits hits = strip.hits;
    bound.updater.apply_hits(destination, {0, destination.span, {&hits, 1}, std::ssize(hits), strip.earlier},
                             0);
  });
}

}  // namespace foothill::cpu::scatter
