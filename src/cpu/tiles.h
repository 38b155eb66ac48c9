// Shares a nest of loops among threads, in pieces that suit the cache.
#pragma once

#include <algorithm>

#include "core/layout.h"
#include "cpu/copy.h"
#include "cpu/shares.h"

namespace foothill::cpu {

// A call for each run shorter than this would cost more than its elements do.
inline constexpr int64_t kShortRun = 8;

// Fewer elements than this are walked in the nest's own order.
inline constexpr int64_t kLeastTiled = 256;

// The loop in which an operand takes its smallest steps.
template <size_t N>
int ClosestLevel(const Nest<N>& nest, size_t operand) {
  int best = nest.depth - 1;
  for (int level = 0; level < nest.depth - 1; ++level) {
    const int64_t stride = std::abs(nest.loops[level].strides[operand]);
    if (stride != 0 && stride < std::abs(nest.loops[best].strides[operand])) best = level;
  }
  return best;
}

// Cuts the loop at `level` into pieces of `height` and the inner one into pieces of `width`, and calls
// visit(offsets, height, width) for each tile, with its own measures.
template <size_t N, class Visit>
void ForEachTile(const Nest<N>& nest, int level, int64_t height, int64_t width, int workers, Stores stores,
                 const Visit& visit) {
  // Two more operands count the tile's place in the loops that were cut.
  Nest<N + 2> tiles;
  for (; tiles.depth < nest.depth; ++tiles.depth) {
    const auto& loop = nest.loops[tiles.depth];
    auto& coarse = tiles.loops[tiles.depth];
    coarse.strides[N] = tiles.depth == level ? height : 0;
    coarse.strides[N + 1] = tiles.depth == nest.depth - 1 ? width : 0;
    const int64_t step = std::max<int64_t>(coarse.strides[N] + coarse.strides[N + 1], 1);
    for (size_t operand = 0; operand < N; ++operand) coarse.strides[operand] = loop.strides[operand] * step;
    coarse.size = CeilDiv(loop.size, step);
    tiles.count *= coarse.size;
  }
  ParallelShares(tiles.count, 1, workers, [&](int64_t begin, int64_t end, int) {
    ForEach(tiles, begin, end, [&](const Offsets<N + 2>& at) {
      Offsets<N> corner;
      std::copy_n(at.begin(), N, corner.begin());
      visit(corner, std::min(height, nest.loops[level].size - at[N]),
            std::min(width, nest.inner().size - at[N + 1]));
    });
    FinishStores(stores);
  });
}

// Covers the nest, in no particular order, with calls of run(offsets, strides, count). If the inner loop is
// short, it trades places with the next one, a tile at a time.
template <size_t N, class Run>
void ForEachLongRun(const Nest<N>& nest, int workers, Stores stores, const Run& run) {
  constexpr int64_t kTileSide = 256;
  const int inner = nest.depth - 1;
  const auto& loops = nest.loops;
  if (inner > 0 && nest.count >= kLeastTiled && loops[inner].size < kShortRun) {
    return ForEachTile(nest, inner - 1, kTileSide, kShortRun, workers, stores,
                       [&](Offsets<N> at, int64_t height, int64_t width) {
                         for (; width > 0; --width, nest.Step(at, inner, 1))
                           run(at, loops[inner - 1].strides, height);
                       });
  }
  ParallelShares(nest.count, kCacheLine, workers, [&](int64_t begin, int64_t end, int) {
    ForEachRun(nest, begin, end,
               [&](const Offsets<N>& at, int64_t count) { run(at, loops[inner].strides, count); });
    FinishStores(stores);
  });
}

// The same in runs of at most `most`, and by tiles if an operand is transposed, so that the cache lines which
// one run fetches serve the next ones too.
template <size_t N, class Run>
void ForEachBlock(const Nest<N>& nest, int64_t most, int workers, Stores stores, const Run& run) {
  constexpr int64_t kTileHeight = 64;
  constexpr int64_t kTileWidth = 128;
  const int inner = nest.depth - 1;
  for (size_t operand = 1; operand < N && nest.inner().size >= kShortRun; ++operand) {
    const int level = ClosestLevel(nest, operand);
    if (level == inner) continue;
    return ForEachTile(nest, level, kTileHeight, std::min(most, kTileWidth), workers, stores,
                       [&](Offsets<N> at, int64_t height, int64_t width) {
                         for (; height > 0; --height, nest.Step(at, level, 1))
                           run(at, nest.inner().strides, width);
                       });
  }
  ForEachLongRun(nest, workers, stores, [&](Offsets<N> at, const Offsets<N>& strides, int64_t count) {
    for (; count > 0; count -= most) {
      run(at, strides, std::min(count, most));
      for (size_t operand = 0; operand < N; ++operand) at[operand] += most * strides[operand];
    }
  });
}

}  // namespace foothill::cpu
