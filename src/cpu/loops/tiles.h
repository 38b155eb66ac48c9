// Shares a nest of loops among threads, in pieces that suit the cache.
#pragma once

#include <algorithm>

#include "core/layout.h"
#include "cpu/loops/blocks.h"
#include "cpu/loops/shares.h"

namespace foothill::cpu {

// A call for each run shorter than this would cost more than its elements do.
inline constexpr int64_t kShortRun = 8;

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

// Covers the nest, in no particular order, with calls of visit(blocks): a Block for each operand, which fits
// in a BlockBuffer as elements of `width` bytes.
template <size_t N, class Visit>
void ForEachBlock(Nest<N> nest, int64_t width, int workers, Stores stores, const Visit& visit) {
  constexpr int64_t kTransposedRow = 64;
  auto& loops = nest.loops;
  if (nest.depth == 1) loops[nest.depth++] = std::exchange(loops[0], {1, {}});
  const int inner = nest.depth - 1;
  if (loops[inner].size < kShortRun && loops[inner - 1].size > kShortRun)
    std::swap(loops[inner], loops[inner - 1]);

  const int64_t capacity = BlockBuffer::kBytes / width;
  int level = inner - 1;
  int64_t count = std::min(capacity, loops[inner].size);
  for (size_t operand = 0; operand < N; ++operand) {
    if (ClosestLevel(nest, operand) == inner) continue;
    level = ClosestLevel(nest, operand);
    count = std::min(count, std::max(kTransposedRow, capacity / loops[level].size));
  }
  ForEachTile(nest, level, capacity / count, count, workers, stores,
              [&](const Offsets<N>& at, int64_t rows, int64_t some) {
                std::array<Block, N> blocks;
                for (size_t i = 0; i < N; ++i)
                  blocks[i] = {at[i], some, loops[inner].strides[i], rows, loops[level].strides[i]};
                visit(blocks);
              });
}

}  // namespace foothill::cpu
