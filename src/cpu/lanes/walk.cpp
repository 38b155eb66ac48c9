#include "cpu/lanes/walk.h"

#include "cpu/shares.h"
#include "cpu/tiles.h"

namespace foothill::cpu::lanes {
namespace {

// A panel's lanes are neighbours in the inner loop, so if that is too short to fill vectors, the longest
// takes its place.
void ChooseNeighbours(Nest<2>& starts) {
  if (starts.inner().size >= kShortRun) return;
  auto* const end = starts.loops.begin() + starts.depth;
  std::swap(end[-1], *std::max_element(starts.loops.begin(), end,
                                       [](const auto& a, const auto& b) { return a.size < b.size; }));
}

bool GoSideBySide(const Lanes<2>& lanes) {
  return lanes.starts.inner().size >= kShortRun &&
         (lanes.length < kShortLane || lanes.AreInterleaved(kSelf)) &&
         lanes.length <= std::numeric_limits<int32_t>::max();
}

// Dense neighbours are best taken many at once. Others are transposed, several places of each lane at a time.
int64_t PanelWidth(const Lanes<2>& lanes, int64_t element_bytes, int workers) {
  constexpr int64_t kGrain = 16;
  constexpr int64_t kTransposedPlaces = 32;
  static_assert(kGrain * kTransposedPlaces * sizeof(Complex<double>) <= Room::kBytes);
  const int64_t places =
      lanes.starts.inner().strides == Offsets<2>{1, 1} ? 1 : std::min(lanes.length, kTransposedPlaces);
  const int64_t fits = Room::kBytes / element_bytes / places / kGrain * kGrain;
  return std::min({Panel::kWidest, fits, RoundUp(CeilDiv(lanes.starts.count, workers), kGrain)});
}

}  // namespace

void Walk(const View& self, const View& out, int axis, const Frame& frame, double nanoseconds,
          const Routines& routines) {
  Lanes<2> lanes = MakeLanes<2>({&self, &out}, axis);
  Nest<2>& starts = lanes.starts;
  ChooseNeighbours(starts);
  const bool side_by_side = GoSideBySide(lanes);
  const Stores stores =
      StoresForOutput(out, side_by_side ? starts.inner().size : out.shape[axis], {&self}, frame);
  const int64_t chunk_length = RoundUp(CeilDiv(lanes.length, Lane::kMostChunks), routines.shortest_chunk);
  const Job job{self.dtype,
                {self, frame, routines.reads},
                {out, frame, routines.writes, stores},
                lanes.length,
                chunk_length,
                CeilDiv(lanes.length, chunk_length),
                lanes.strides,
                starts.inner().strides};
  const int workers = WorkersFor(nanoseconds);

  if (side_by_side) {
    const int64_t width = PanelWidth(lanes, SizeOf(routines.reads), workers);
    ParallelShares(starts.count, width, workers, [&](int64_t begin, int64_t end, int) {
      ForEachRun(starts, begin, end, [&](Offsets<2> start, int64_t count) {
        for (; count > 0; count -= width, starts.Step(start, starts.depth - 1, width))
          routines.across({job, start, std::min(count, width)});
      });
      FinishStores(stores);
    });
    return;
  }
  const int threads_per_lane =
      workers > 1 ? ThreadsPerLane(starts.count, WorkersFor(nanoseconds / static_cast<double>(starts.count)))
                  : 1;
  ParallelShares(starts.count, 1, threads_per_lane > 1 ? 1 : workers, [&](int64_t begin, int64_t end, int) {
    ForEach(starts, begin, end, [&](const Offsets<2>& start) {
      routines.along({job, start, threads_per_lane});
    });
    FinishStores(stores);
  });
}

}  // namespace foothill::cpu::lanes
