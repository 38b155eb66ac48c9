// A copy whose two ends are dense along different axes. A thread turns a small square in its registers, so
// that it both loads and stores packs.
#pragma once

#include <optional>

#include "cuda/device/fault.h"
#include "cuda/loops/divided_nest.h"
#include "cuda/loops/packs.h"

namespace foothill::cuda {

template <class T>
struct TransposeSquares {
  static constexpr int kSide = sizeof(T) <= 2 ? 8 : sizeof(T) == 4 ? 4 : 2;
  static constexpr bool kNeedsManyRegisters = true;  // To ask for every column at once.
  // A block's squares. They make long runs at both ends.
  static constexpr int kAcross = 8;
  static constexpr int kDown = kThreadsPerBlock / kAcross;

  // `nest` walks `to`, and then `from`. Nothing, if the copy is no transpose, or would leave most threads
  // idle.
  static std::optional<TransposeSquares> For(Nest<2> nest, FaultGate gate, const T* from, T* to) {
    const Nest<2>::Loop across = nest.inner();
    if (across.strides[0] != 1 || std::abs(across.strides[1]) <= 1 || across.size < kAcross * kSide / 2)
      return std::nullopt;
    const auto outer_end = nest.loops.begin() + nest.depth - 1;
    const auto dense =
        std::find_if(nest.loops.begin(), outer_end, [](const auto& loop) { return loop.strides[1] == 1; });
    if (dense == outer_end || dense->size < kDown * kSide / 4) return std::nullopt;
    const Nest<2>::Loop down = *dense;
    std::copy(dense + 1, outer_end, dense);
    nest.count /= across.size * down.size;
    nest.depth -= 2;
    return TransposeSquares{gate,
                            from,
                            to,
                            across,
                            down,
                            CeilDiv(across.size, kAcross * kSide),
                            CeilDiv(down.size, kDown * kSide),
                            nest.depth > 0 ? nest : Nest<2>::OfOneRun(1, {})};
  }

  int64_t items() const { return planes.count() * blocks_down * blocks_across * kThreadsPerBlock; }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t block = item / kThreadsPerBlock;
    const int64_t band = block / blocks_across;
    const int64_t plane = band / blocks_down;
    const int64_t x = ((block - band * blocks_across) * kAcross + item % kAcross) * kSide;
    const int64_t y = ((band - plane * blocks_down) * kDown + item / kAcross % kDown) * kSide;
    if (x >= across.size || y >= down.size || gate.Closed()) return;
    const auto width = static_cast<int>(std::min<int64_t>(across.size - x, kSide));
    const auto height = static_cast<int>(std::min<int64_t>(down.size - y, kSide));
    const Offsets<2> start = planes.At(plane);

    RawPack<T, kSide> columns[kSide];
    FOOTHILL_UNROLL
    for (int i = 0; i < kSide; ++i)
      columns[i] =
          LoadPack<kSide>(from + start[1] + (x + (i < width ? i : 0)) * across.strides[1] + y, 1, height);
    FOOTHILL_UNROLL
    for (int j = 0; j < kSide; ++j) {
      Pack<T, kSide> row;
      FOOTHILL_UNROLL
      for (int i = 0; i < kSide; ++i) row.items[i] = columns[i].Unpacked().items[j];
      if (j < height) StorePack(to + start[0] + (y + j) * down.strides[0] + x, 1, width, row);
    }
  }

  FaultGate gate;
  const T* from;
  T* to;
  Nest<2>::Loop across;  // Dense in `to`.
  Nest<2>::Loop down;    // Dense in `from`.
  int64_t blocks_across;
  int64_t blocks_down;
  DividedNest<2> planes;
};

}  // namespace foothill::cuda
