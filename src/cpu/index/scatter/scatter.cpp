// Chooses a scatter's route, and does what they all share. docs/kernels/scatter.md gives the reasons.
#include "cpu/device/thread_pool.h"
#include "cpu/index/indices.h"
#include "cpu/index/scatter/routes.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"

namespace foothill::cpu {
namespace scatter {
namespace {

// Scratch up to this size is on the stack, so that a small call needs no workspace.
constexpr int64_t kStackBytes = 8 << 10;

bool IsInPlace(const ScatterKernel& kernel, const Frame& frame) {
  return frame.Data(kernel.self) == frame.Data(kernel.out);
}

// Whether the targets are all of out, with no gaps, and self lies just as out does.
bool RegionsCoverSelf(const Problem& problem) {
  const ScatterKernel& kernel = problem.kernel;
  return problem.geometry.is_dense && problem.geometry.span == kernel.out.Count() &&
         kernel.self.strides == kernel.out.strides;
}

// Calls use(route, scratch_bytes).
template <class Use>
auto WithRoute(const Problem& problem, const Use& use) {
  Arena arena;
  const auto take = [&](const auto& route) { return use(route, arena.size()); };
  if (TallyRoute::Suits(problem)) return take(TallyRoute(problem, arena));
  if (SlabRoute::Suits(problem)) return take(SlabRoute(problem, arena));
  if (StripRoute::Suits(problem)) return take(StripRoute(problem, arena));
  if (PackedStripRoute::Suits(problem)) return take(PackedStripRoute(problem, arena));
  return take(BucketRoute(problem, arena));
}

double EstimateNanoseconds(const Geometry& geometry, int64_t width) {
  constexpr double kPerHit = 0.8;
  constexpr double kPerLine = 2;
  const int64_t lines = std::min(geometry.count(), geometry.span * width / kCacheLine);
  return kPerHit * static_cast<double>(geometry.count()) + kPerLine * static_cast<double>(lines);
}

}  // namespace

Problem::Problem(const ScatterKernel& scatter)
    : kernel(scatter),
      geometry(scatter),
      width(SizeOf(scatter.out.dtype)),
      nanoseconds(EstimateNanoseconds(geometry, width)),
      workers(WorkersFor(nanoseconds)) {}

Accumulators Problem::ReserveAccumulators(Arena& arena, int64_t region_span) const {
  constexpr int64_t kMostFloatsPerHit = 16;
  if (!NeedsAccumulators()) return {};
  const int64_t per_worker = RoundUp(region_span, kCacheLine / sizeof(float));
  if (per_worker * workers / kMostFloatsPerHit <= geometry.count()) {
    return {Accumulators::kByTarget, per_worker, arena.Reserve<float>(per_worker * workers)};
  }
  return {Accumulators::kHashed, 0, arena.Reserve<Accumulators::Entry>(2 * geometry.count())};
}

Destination BoundProblem::Prepare(bool regions_may_copy, const Accumulators& accumulators) const {
  const ScatterKernel& kernel = problem.kernel;
  const Geometry& geometry = problem.geometry;
  const int64_t start = geometry.starts[Geometry::kOut] * problem.width;
  Destination destination = {.out = frame.Data(kernel.out) + start,
                             .self = nullptr,
                             .span = geometry.span,
                             .is_dense = geometry.is_dense,
                             .value = kernel.value,
                             .accumulators = accumulators,
                             .scratch = scratch};
  if (IsInPlace(kernel, frame)) return destination;
  // A few hits are better made after the fastest copy there is, and many while their region is in the cache.
  if (regions_may_copy && IsCrowded(geometry.count(), geometry.span * problem.width) &&
      RegionsCoverSelf(problem)) {
    destination.self = frame.Data(kernel.self) + start;
  } else {
    cpu::Run(CopyKernel{kernel.self, kernel.out}, frame);
  }
  return destination;
}

}  // namespace scatter

Needs NeedsOf(const ScatterKernel& kernel) {
  if (kernel.self.Count() == 0) return {};
  const double copying = kernel.in_place ? 0 : NeedsOf(CopyKernel{kernel.self, kernel.out}).nanoseconds;
  if (kernel.index.Count() == 0) return {.nanoseconds = copying};
  const scatter::Problem problem(kernel);
  const int64_t bytes =
      scatter::WithRoute(problem, [](const auto&, int64_t scratch_bytes) { return scratch_bytes; });
  return {.scratch_bytes = bytes > scatter::kStackBytes ? bytes : 0,
          .nanoseconds = copying + problem.nanoseconds};
}

void Run(const ScatterKernel& kernel, const Frame& frame) {
  if (kernel.self.Count() == 0)
    ReportBadIndex(kernel.index, frame, {kernel.axis, kernel.self.shape[kernel.axis]});
  if (kernel.index.Count() == 0) {
    if (!scatter::IsInPlace(kernel, frame)) Run(CopyKernel{kernel.self, kernel.out}, frame);
    return;
  }
  const scatter::Problem problem(kernel);
  alignas(Arena::kAlignment) std::byte stack[scatter::kStackBytes];
  scatter::WithRoute(problem, [&](const auto& route, int64_t scratch_bytes) {
    route.Run({problem, frame, scratch_bytes > scatter::kStackBytes ? frame.scratch : stack});
  });
}

}  // namespace foothill::cpu
