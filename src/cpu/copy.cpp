#include "cpu/copy.h"

#include <cstring>

#include "core/layout.h"
#include "cpu/kernels.h"
#include "cpu/shares.h"
#include "cpu/simd.h"
#include "kernels/convert.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/copy.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <size_t kWidth>
using Element = std::array<std::byte, kWidth>;

// `count` is at least a cache line.
void StreamBytes(const uint8_t* from, uint8_t* to, int64_t count) {
  const hn::ScalableTag<uint8_t> d;
  const int64_t begin = BytesToLine(to);
  const int64_t end = count - (count - begin) % kCacheLine;
  if (begin != 0) std::memcpy(to, from, begin);
  for (int64_t i = begin; i < end; i += LaneCount(d)) hn::Stream(hn::LoadU(d, from + i), d, to + i);
  if (end != count) std::memcpy(to + end, from + end, count - end);
}

template <size_t kWidth, Stores kStores>
void MoveRun(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  constexpr int64_t kLeastStreamed = 256 / kWidth;
  const auto* source = static_cast<const Element<kWidth>*>(from);
  auto* target = static_cast<Element<kWidth>*>(to);
  if (to_stride != 1) {
    for (int64_t i = 0; i < count; ++i) target[i * to_stride] = source[i * from_stride];
  } else if (from_stride == 0) {
    std::fill_n(target, count, Element<kWidth>(*source));
  } else if (from_stride != 1) {
    for (int64_t i = 0; i < count; ++i) target[i] = source[i * from_stride];
  } else if (FOOTHILL_HAS_VECTORS && kStores == Stores::kStreaming && count >= kLeastStreamed) {
    StreamBytes(static_cast<const uint8_t*>(from), static_cast<uint8_t*>(to), count * kWidth);
  } else {
    std::memcpy(to, from, count * kWidth);
  }
}

template <class From, class To>
void ConvertFloats(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  const hn::ScalableTag<float> d;
  const auto* source = static_cast<const From*>(from);
  WriteRun(TagOf<To, decltype(d)>(), static_cast<To*>(to), to_stride, count, Stores::kCached,
           [=](int64_t i, int64_t lanes) HWY_ATTR {
             return Narrow<To>(d, LoadFloats(d, source + i * from_stride, from_stride, lanes));
           });
}

template <class T>
constexpr bool kFitsFloat = kIsHalf<T> || std::is_same_v<T, float>;

// Null for the pairs of types that have no vector route.
CopyRun VectorRunFor(DType from, DType to, Stores stores) {
  return VisitType(from, [=](auto from_zero) -> CopyRun {
    using From = decltype(from_zero);
    if (from == to) {
      return stores == Stores::kStreaming ? MoveRun<sizeof(From), Stores::kStreaming>
                                          : MoveRun<sizeof(From), Stores::kCached>;
    }
    return VisitType(to, [](auto to_zero) -> CopyRun {
      using To = decltype(to_zero);
      if constexpr (kFitsFloat<From> && kFitsFloat<To> && !std::is_same_v<From, To>) {
        return ConvertFloats<From, To>;
      } else {
        return nullptr;
      }
    });
  });
}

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

// to[column][row] = from[row][column], where `from` has these strides and the rows of `to` are dense.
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

void Transpose(DType type, const void* from, Offsets<2> strides, int64_t rows, int64_t columns, void* to,
               int64_t pitch) {
  VisitType(type,
            [&](auto zero) HWY_ATTR { TransposeAs<sizeof(zero)>(from, strides, rows, columns, to, pitch); });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {
namespace {

HWY_EXPORT(VectorRunFor);
HWY_EXPORT(Transpose);

using Loop = Nest<2>::Loop;
constexpr int kTo = 0;
constexpr int kFrom = 1;

template <class From, class To>
void ConvertRun(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) {
  const auto* source = static_cast<const From*>(from);
  auto* target = static_cast<To*>(to);
  for (int64_t i = 0; i < count; ++i) target[i * to_stride] = Convert<To>(source[i * from_stride]);
}

// The loop that reads the source most closely. The inner one writes the target most closely.
int ReadingLevel(const Nest<2>& nest) {
  int best = nest.depth - 1;
  for (int level = 0; level < nest.depth - 1; ++level) {
    const int64_t stride = std::abs(nest.loops[level].strides[kFrom]);
    if (stride != 0 && stride < std::abs(nest.loops[best].strides[kFrom])) best = level;
  }
  return best;
}

// One launch's copy, by either of its two routes.
class Copier {
 public:
  Copier(const CopyKernel& kernel, const Frame& frame)
      : nest_(MakeNest<2>(kernel.to.shape, {&kernel.to, &kernel.from}, Order::kMemory)),
        from_(frame.Data(kernel.from)),
        to_(frame.Data(kernel.to)),
        from_type_(kernel.from.dtype),
        from_width_(SizeOf(kernel.from.dtype)),
        to_width_(SizeOf(kernel.to.dtype)),
        stores_(StoresFor(nest_.count, from_width_ + to_width_)),
        copy_(CopyRunFor(kernel.from.dtype, kernel.to.dtype, stores_)),
        workers_(WorkersFor(NeedsOf(kernel).nanoseconds)) {}

  void Copy() const {
    constexpr int64_t kShortRun = 8;
    constexpr int64_t kLeastTiled = 256;
    const int reading = ReadingLevel(nest_);
    if (nest_.depth == 1 || nest_.count < kLeastTiled) return ByRuns();
    if (nest_.inner().size < kShortRun) return ByShortRuns();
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

  // A call for every few elements would cost more than they do, so the two inner loops trade places.
  void ByShortRuns() const {
    constexpr int64_t kRows = 256;
    const Loop& run = nest_.inner();
    const Loop& outer = nest_.loops[nest_.depth - 2];
    ForEachTile(nest_.depth - 2, kRows, run.size, [&](const Offsets<2>& at, int64_t rows, int64_t length) {
      for (int64_t i = 0; i < length; ++i) {
        const Offsets<2> start = {at[kTo] + i * run.strides[kTo], at[kFrom] + i * run.strides[kFrom]};
        copy_(From(start), outer.strides[kFrom], To(start), outer.strides[kTo], rows);
      }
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
    ForEachTile(reading, tile_runs, pitch, [&](const Offsets<2>& at, int64_t runs, int64_t length) {
      alignas(kCacheLine) std::byte tile[kTileBytes];
      HWY_DYNAMIC_DISPATCH(Transpose)
      (from_type_, From(at), {write.strides[kFrom], read.strides[kFrom]}, length, runs, tile, pitch);
      for (int64_t run = 0; run < runs; ++run) {
        copy_(tile + run * pitch * from_width_, 1, To(at) + run * read.strides[kTo] * to_width_,
              write.strides[kTo], length);
      }
    });
  }

  // Cuts the loop at `level` into pieces of `height` and the inner one into pieces of `width`, and calls
  // visit(offsets, height, width) for each tile, with its own measures.
  template <class Visit>
  void ForEachTile(int level, int64_t height, int64_t width, const Visit& visit) const {
    // Two more operands count the tile's place in the loops that were cut.
    Nest<4> tiles;
    for (; tiles.depth < nest_.depth; ++tiles.depth) {
      const Loop& loop = nest_.loops[tiles.depth];
      const int64_t down = tiles.depth == level ? height : 0;
      const int64_t across = tiles.depth == nest_.depth - 1 ? width : 0;
      const int64_t step = std::max<int64_t>(down + across, 1);
      tiles.loops[tiles.depth] = {CeilDiv(loop.size, step),
                                  {loop.strides[kTo] * step, loop.strides[kFrom] * step, down, across}};
      tiles.count *= tiles.loops[tiles.depth].size;
    }
    ParallelShares(tiles.count, 1, workers_, [&](int64_t begin, int64_t end, int) {
      ForEach(tiles, begin, end, [&](const Offsets<4>& at) {
        visit({at[kTo], at[kFrom]}, std::min(height, nest_.loops[level].size - at[2]),
              std::min(width, nest_.inner().size - at[3]));
      });
      FinishStores(stores_);
    });
  }

  const std::byte* From(const Offsets<2>& at) const { return from_ + at[kFrom] * from_width_; }
  std::byte* To(const Offsets<2>& at) const { return to_ + at[kTo] * to_width_; }

  Nest<2> nest_;
  const std::byte* from_;
  std::byte* to_;
  DType from_type_;
  int64_t from_width_;
  int64_t to_width_;
  Stores stores_;
  CopyRun copy_;
  int workers_;
};

}  // namespace

void FinishStores(Stores stores) {
  if (stores == Stores::kStreaming) hwy::FlushStream();
}

CopyRun CopyRunFor(DType from, DType to, Stores stores) {
  if (const CopyRun run = HWY_DYNAMIC_DISPATCH(VectorRunFor)(from, to, stores)) return run;
  return VisitType(from, [to](auto from_zero) {
    return VisitType(
        to, [](auto to_zero) -> CopyRun { return ConvertRun<decltype(from_zero), decltype(to_zero)>; });
  });
}

Needs NeedsOf(const CopyKernel& kernel) {
  const bool is_plain = kernel.from.dtype == kernel.to.dtype && kernel.from.strides == kernel.to.strides;
  const double each = is_plain ? 0.05 * static_cast<double>(SizeOf(kernel.to.dtype)) : 0.5;
  return {.nanoseconds = each * static_cast<double>(kernel.to.Count())};
}

void Run(const CopyKernel& kernel, const Frame& frame) { Copier(kernel, frame).Copy(); }

}  // namespace foothill::cpu
#endif
