// Long rows, sorted by the whole device. CUB does the ordering; all that comes before and after it is here.
#pragma once

#include <bit>

#include "core/arena.h"
#include "cuda/sort/sort_rows.h"

namespace foothill::cuda {

// Room for the same keys and places twice over. A sort leaves its result in either half.
template <class Key>
struct PairBuffers {
  std::array<Key*, 2> keys;
  std::array<uint32_t*, 2> places;
  int current_keys = 0;
  int current_places = 0;
};

// Long rows are sorted in batches, all of a batch as one array: first by key, and then, stably, by row. That
// keeps the whole card busy however few rows there are. A place is an element's position in the batch.
template <class Key>
struct LongSortLayout {
  template <class Sorter>
  static int64_t BatchRows(int64_t rows, int64_t length) {
    return std::clamp<int64_t>(Sorter::kBatchElements / length, 1, rows);
  }

  template <class Sorter>
  static LongSortLayout For(int64_t rows, int64_t length) {
    Require(length <= std::numeric_limits<uint32_t>::max(),
            "the axis has {} elements; on CUDA the most is 2^32 - 1", length);
    LongSortLayout layout{BatchRows<Sorter>(rows, length)};
    const int64_t count = layout.batch_rows * length;
    for (const int64_t sorted : {count, rows % layout.batch_rows * length}) {
      if (sorted == 0) continue;
      layout.temporary_bytes = std::max({layout.temporary_bytes, Sorter::template PairSortBytes<Key>(sorted),
                                         Sorter::template PairSortBytes<uint32_t>(sorted)});
    }
    Arena arena;
    for (int64_t& offset : layout.keys) offset = arena.Reserve<Key>(count);
    for (int64_t& offset : layout.places) offset = arena.Reserve<uint32_t>(count);
    layout.temporary = arena.Reserve(layout.temporary_bytes, 1);
    layout.bytes = arena.size();
    return layout;
  }

  template <class AnyKey>
  PairBuffers<AnyKey> Buffers(const Frame& frame) const {
    return {{frame.Scratch<AnyKey>(keys[0]), frame.Scratch<AnyKey>(keys[1])},
            {frame.Scratch<uint32_t>(places[0]), frame.Scratch<uint32_t>(places[1])}};
  }

  int64_t batch_rows;
  std::array<int64_t, 2> keys = {};
  std::array<int64_t, 2> places = {};
  int64_t temporary = 0;
  int64_t temporary_bytes = 0;
  int64_t bytes = 0;
};

// The passes over a batch that come before and after the sorts.
template <class Key>
struct LongSortPass {
  enum class Step { kMakeKeys, kFetchValues, kStoreFetched, kFetchAndStore };

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const auto length = static_cast<uint32_t>(rows.length());
    const uint32_t row = one_row ? 0 : static_cast<uint32_t>(item) / length;
    const uint32_t i = static_cast<uint32_t>(item) - row * length;
    const Offsets<3> start = rows.Start(first_row + row);
    if (step == Step::kMakeKeys) {
      keys[item] = rows.KeyAt(start, i);
      places[item] = static_cast<uint32_t>(item);
      return;
    }
    const uint32_t position = places[item] - row * length;
    const Key bits = step == Step::kStoreFetched ? keys[item]
                     : one_row                   ? rows.BitsWithKey(start, position, keys[item])
                                                 : rows.Bits(start, position);
    if (step == Step::kFetchValues) {
      keys[item] = bits;
    } else {
      rows.Store(start, i, bits, position);
    }
  }

  Step step;
  bool one_row;  // Then no sort by row overwrites the keys.
  int64_t first_row;
  Key* keys;
  uint32_t* places;
  SortRows<Key> rows;
};

struct MakeRowKeys {
  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const { keys[item] = places[item] / length; }

  uint32_t* keys;
  const uint32_t* places;
  uint32_t length;
};

template <class Key, class Sorter>
void SortLongRows(const Sorter& gpu, const SortRows<Key>& rows, const Frame& frame) {
  using Step = typename LongSortPass<Key>::Step;
  const auto layout = LongSortLayout<Key>::template For<Sorter>(rows.count(), rows.length());
  const std::span temporary(frame.Scratch(layout.temporary), layout.temporary_bytes);
  for (int64_t first = 0; first < rows.count(); first += layout.batch_rows) {
    const int64_t batch_rows = std::min(layout.batch_rows, rows.count() - first);
    const int64_t count = batch_rows * rows.length();
    PairBuffers<Key> pairs = layout.template Buffers<Key>(frame);
    const auto pass = [&](Step step) {
      gpu.Launch(count, LongSortPass<Key>{step, batch_rows == 1, first, pairs.keys[pairs.current_keys],
                                          pairs.places[pairs.current_places], rows});
    };
    pass(Step::kMakeKeys);
    gpu.SortPairs(pairs, count, rows.key_bits(), temporary);
    if (batch_rows > 1) {
      PairBuffers<uint32_t> by_row = layout.template Buffers<uint32_t>(frame);
      by_row.current_places = pairs.current_places;
      gpu.Launch(count, MakeRowKeys{by_row.keys[0], by_row.places[by_row.current_places],
                                    static_cast<uint32_t>(rows.length())});
      gpu.SortPairs(by_row, count, static_cast<int>(std::bit_width<uint64_t>(batch_rows - 1)), temporary);
      pairs.current_places = by_row.current_places;
    }
    // In place, every value has to be read before any is overwritten.
    if (rows.InPlace()) pass(Step::kFetchValues);
    pass(rows.InPlace() ? Step::kStoreFetched : Step::kFetchAndStore);
  }
}

}  // namespace foothill::cuda
