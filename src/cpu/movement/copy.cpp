#include "cpu/loops/copy.h"

#include "core/layout.h"
#include "cpu/kernels.h"
#include "cpu/loops/tiles.h"

namespace foothill::cpu {
namespace {

using Loop = Nest<2>::Loop;
constexpr int kTo = 0;
constexpr int kFrom = 1;

// One launch's copy, by one of three routes.
class Copier {
 public:
  Copier(const CopyKernel& kernel, const Frame& frame)
      : nest_(MakeNest<2>(kernel.to.shape, {&kernel.to, &kernel.from}, Order::kMemory)),
        from_(frame.Data(kernel.from)),
        to_(frame.Data(kernel.to)),
        from_width_(SizeOf(kernel.from.dtype)),
        to_width_(SizeOf(kernel.to.dtype)),
        stores_(StoresFor(nest_.count, from_width_ + to_width_)),
        copy_(kernel.from.dtype, kernel.to.dtype, stores_),
        workers_(WorkersFor(NeedsOf(kernel).nanoseconds)) {}

  void Copy() const {
    constexpr int64_t kLeastTiled = 256;
    if (nest_.depth == 1 || nest_.count < kLeastTiled) return ByRuns();
    if (nest_.inner().size < kShortRun) return ByShortRuns();
    const int reading = ClosestLevel(nest_, kFrom);
    return reading == nest_.depth - 1 ? ByRuns() : ByTiles(reading);
  }

 private:
  void ByRuns() const {
    const Offsets<2> strides = nest_.inner().strides;
    ParallelShares(nest_.count, kCacheLine, workers_, [&](int64_t begin, int64_t end, int) {
      ForEachRun(nest_, begin, end, [&](const Offsets<2>& at, int64_t count) {
        copy_(From(at), strides[kFrom], To(at), strides[kTo], count);
      });
      FinishStores(stores_);
    });
  }

  // The two inner loops trade places.
  void ByShortRuns() const {
    constexpr int64_t kRows = 256;
    const Loop& outer = nest_.loops[nest_.depth - 2];
    ForEachTile(nest_, nest_.depth - 2, kRows, kShortRun, workers_, stores_,
                [&](Offsets<2> at, int64_t rows, int64_t length) {
                  for (; length > 0; --length, nest_.Step(at, nest_.depth - 1, 1))
                    copy_(From(at), outer.strides[kFrom], To(at), outer.strides[kTo], rows);
                });
  }

  // Turns each tile in a dense buffer, so that both sides use whole cache lines, one row after another.
  // Going straight across would keep many rows open, and at a pitch of a power of two they evict each other.
  void ByTiles(int reading) const {
    constexpr int64_t kTileBytes = 16 << 10;
    const Loop& write = nest_.inner();
    const Loop& read = nest_.loops[reading];
    const int64_t tile_runs = std::min(read.size, 2 * kCacheLine / from_width_);
    const int64_t pitch = kTileBytes / from_width_ / tile_runs;
    ForEachTile(nest_, reading, tile_runs, pitch, workers_, stores_,
                [&](const Offsets<2>& at, int64_t runs, int64_t length) {
                  alignas(kCacheLine) std::byte tile[kTileBytes];
                  Transpose(from_width_, From(at), {write.strides[kFrom], read.strides[kFrom]}, length, runs,
                            tile, pitch);
                  for (int64_t run = 0; run < runs; ++run) {
                    copy_(tile + run * pitch * from_width_, 1, To(at) + run * read.strides[kTo] * to_width_,
                          write.strides[kTo], length);
                  }
                });
  }

  const std::byte* From(const Offsets<2>& at) const { return from_ + at[kFrom] * from_width_; }
  std::byte* To(const Offsets<2>& at) const { return to_ + at[kTo] * to_width_; }

  Nest<2> nest_;
  const std::byte* from_;
  std::byte* to_;
  int64_t from_width_;
  int64_t to_width_;
  Stores stores_;
  CopyRun copy_;
  int workers_;
};

}  // namespace

Needs NeedsOf(const CopyKernel& kernel) {
  const int64_t width = std::max(SizeOf(kernel.from.dtype), SizeOf(kernel.to.dtype));
  const double each = kernel.from.strides == kernel.to.strides ? 0.05 * static_cast<double>(width) : 0.5;
  return {.nanoseconds = each * static_cast<double>(kernel.to.Count())};
}

void Run(const CopyKernel& kernel, const Frame& frame) { Copier(kernel, frame).Copy(); }

}  // namespace foothill::cpu
