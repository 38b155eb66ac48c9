#include "cpu/loops/copy.h"

#include "core/layout.h"
#include "cpu/device/simd.h"
#include "cpu/kernels.h"
#include "cpu/loops/tiles.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/movement/copy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

#if FOOTHILL_HAS_VECTORS
// Transposes as many rows as a 128-bit vector has lanes, by shuffling them perfectly log2(lanes) times.
template <class T>
HWY_INLINE void TransposeSquare(const T* from, int64_t from_pitch, T* to, int64_t to_pitch) {
  const hn::Full128<T> d;
  constexpr int kSide = 16 / sizeof(T);
  hn::Vec<decltype(d)> rows[kSide];
  hn::Vec<decltype(d)> shuffled[kSide];
  for (int row = 0; row < kSide; ++row) rows[row] = hn::LoadU(d, from + row * from_pitch);
  for (int span = 1; span < kSide; span *= 2) {
    for (int row = 0; row < kSide; row += 2) {
      shuffled[row] = hn::InterleaveLower(d, rows[row / 2], rows[(row + kSide) / 2]);
      shuffled[row + 1] = hn::InterleaveUpper(d, rows[row / 2], rows[(row + kSide) / 2]);
    }
    for (int row = 0; row < kSide; ++row) rows[row] = shuffled[row];
  }
  for (int row = 0; row < kSide; ++row) hn::StoreU(rows[row], d, to + row * to_pitch);
}
#endif

template <size_t kWidth>
void TransposeAs(const void* from, Offsets<2> strides, int64_t rows, int64_t columns, void* to,
                 int64_t pitch) {
  const auto* source = static_cast<const Element<kWidth>*>(from);
  auto* target = static_cast<Element<kWidth>*>(to);
  int64_t whole_rows = 0;
  int64_t whole_columns = 0;
#if FOOTHILL_HAS_VECTORS
  if constexpr (kWidth < 16) {
    using T = hwy::UnsignedFromSize<kWidth>;
    constexpr int64_t kSide = 16 / kWidth;
    whole_rows = strides[1] == 1 ? rows - rows % kSide : 0;
    whole_columns = columns - columns % kSide;
    for (int64_t row = 0; row < whole_rows; row += kSide) {
      // The rows are too short and too far apart for the processor to foresee.
      constexpr int64_t kLead = 16;
      for (int64_t ahead = row + kLead; ahead < std::min(rows, row + kLead + kSide); ++ahead) {
        for (int64_t column = 0; column < columns; column += kCacheLine / kWidth)
          hwy::Prefetch(source + ahead * strides[0] + column);
      }
      for (int64_t column = 0; column < whole_columns; column += kSide) {
        TransposeSquare(reinterpret_cast<const T*>(source + row * strides[0] + column), strides[0],
                        reinterpret_cast<T*>(target + column * pitch + row), pitch);
      }
    }
  }
#endif
  for (int64_t row = whole_columns == columns ? whole_rows : 0; row < rows; ++row) {
    for (int64_t column = row < whole_rows ? whole_columns : 0; column < columns; ++column) {
      target[column * pitch + row] = source[row * strides[0] + column * strides[1]];
    }
  }
}

auto TransposeFor(int64_t width) {
  return width == 1   ? TransposeAs<1>
         : width == 2 ? TransposeAs<2>
         : width == 4 ? TransposeAs<4>
         : width == 8 ? TransposeAs<8>
                      : TransposeAs<16>;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(TransposeFor);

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

void Transpose(int64_t width, const void* from, std::array<int64_t, 2> strides, int64_t rows, int64_t columns,
               void* to, int64_t pitch) {
  HWY_DYNAMIC_DISPATCH(TransposeFor)(width)(from, strides, rows, columns, to, pitch);
}

Needs NeedsOf(const CopyKernel& kernel) {
  const int64_t width = std::max(SizeOf(kernel.from.dtype), SizeOf(kernel.to.dtype));
  const double each = kernel.from.strides == kernel.to.strides ? 0.05 * static_cast<double>(width) : 0.5;
  return {.nanoseconds = each * static_cast<double>(kernel.to.Count())};
}

void Run(const CopyKernel& kernel, const Frame& frame) { Copier(kernel, frame).Copy(); }

}  // namespace foothill::cpu
#endif
