#include "cpu/reduce/walk.h"

#include "cpu/loops/shares.h"
#include "cpu/loops/tiles.h"

namespace foothill::cpu::fibers {
namespace {

// A panel's fibers are neighbours in the inner loop, so if that is too short to fill vectors, the longest
// takes its place.
void ChooseNeighbours(Nest<2>& starts) {
  if (starts.inner().size >= kShortRun) return;
  auto* const end = starts.loops.begin() + starts.depth;
  std::swap(end[-1], *std::max_element(starts.loops.begin(), end,
                                       [](const auto& a, const auto& b) { return a.size < b.size; }));
}

bool GoSideBySide(const Fibers<2>& fibers, const Routines& routines) {
  const bool are_dense_neighbours = fibers.starts.inner().strides == Offsets<2>{1, 1};
  return (fibers.starts.inner().size >= kShortRun || (routines.takes_few_fibers && are_dense_neighbours)) &&
         (fibers.length < kShortFiber || fibers.AreInterleaved(kSelf)) &&
         fibers.length <= std::numeric_limits<int32_t>::max();
}

// Dense neighbours are best taken many at once. Others are transposed, several places of each fiber at a
// time.
int64_t PanelWidth(const Fibers<2>& fibers, int64_t element_bytes, int workers) {
  constexpr int64_t kGrain = 16;
  constexpr int64_t kTransposedPlaces = 32;
  static_assert(kGrain * kTransposedPlaces * sizeof(Complex<double>) <= BlockBuffer::kBytes);
  const int64_t places =
      fibers.starts.inner().strides == Offsets<2>{1, 1} ? 1 : std::min(fibers.length, kTransposedPlaces);
  const int64_t fits = BlockBuffer::kBytes / element_bytes / places / kGrain * kGrain;
  return std::min({Panel::kWidest, fits, RoundUp(CeilDiv(fibers.starts.count, workers), kGrain)});
}

}  // namespace

void Walk(const View& self, const View& out, int axis, const Frame& frame, double nanoseconds,
          const Routines& routines) {
  Fibers<2> fibers = MakeFibers<2>({&self, &out}, axis);
  Nest<2>& starts = fibers.starts;
  ChooseNeighbours(starts);
  const bool side_by_side = GoSideBySide(fibers, routines);
  const Stores stores =
      StoresForOutput(out, side_by_side ? starts.inner().size : out.shape[axis], {&self}, frame);
  const int64_t chunk_length = RoundUp(CeilDiv(fibers.length, Fiber::kMostChunks), routines.shortest_chunk);
  const Walker walker{self.dtype,
                      {self, frame, routines.reads},
                      {out, frame, routines.writes, stores},
                      fibers.length,
                      chunk_length,
                      CeilDiv(fibers.length, chunk_length),
                      fibers.strides,
                      starts.inner().strides,
                      routines.context};
  const int workers = WorkersFor(nanoseconds);

  if (side_by_side) {
    const int64_t width = PanelWidth(fibers, SizeOf(routines.reads), workers);
    ParallelShares(starts.count, width, workers, [&](int64_t begin, int64_t end, int) {
      ForEachRun(starts, begin, end, [&](Offsets<2> start, int64_t count) {
        for (; count > 0; count -= width, starts.Step(start, starts.depth - 1, width))
          routines.across({walker, start, std::min(count, width)});
      });
      FinishStores(stores);
    });
    return;
  }
  const int threads_per_fiber =
      workers > 1 && routines.shares_fibers
          ? ThreadsPerFiber(starts.count, WorkersFor(nanoseconds / static_cast<double>(starts.count)))
          : 1;
  ParallelShares(starts.count, 1, threads_per_fiber > 1 ? 1 : workers, [&](int64_t begin, int64_t end, int) {
    ForEach(starts, begin, end, [&](const Offsets<2>& start) {
      routines.along({walker, start, threads_per_fiber});
    });
    FinishStores(stores);
  });
}

}  // namespace foothill::cpu::fibers
