// Short rows are sorted within one block, with no scratch memory.
#pragma once

#include "cuda/sort/sort_rows.h"

namespace foothill::cuda {

// How the threads of a block share rows: `kThreads` take a row, each with `kItems` of its elements.
template <int kThreadsPerRow, int kItemsPerThread>
struct ShortSortShape {
  static constexpr int kThreads = kThreadsPerRow;
  static constexpr int kItems = kItemsPerThread;
  static constexpr int kCapacity = kThreads * kItems;
  static constexpr int kBlockThreads = kThreads < 128 ? 128 : kThreads;
  static constexpr int kRowsPerBlock = kBlockThreads / kThreads;

  static constexpr uint32_t Blocks(int64_t rows) { return Grid::For(rows, kRowsPerBlock).blocks; }

  // A thread loads neighbouring elements, which is the order that a stable sort keeps.
  template <class Key>
  FOOTHILL_HOST_DEVICE static void Load(const SortRows<Key>& rows, const Offsets<3>& start, int thread,
                                        Key (&keys)[kItems], uint16_t (&positions)[kItems]) {
    FOOTHILL_UNROLL
    for (int item = 0; item < kItems; ++item) {
      positions[item] = static_cast<uint16_t>(thread * kItems + item);
      keys[item] = rows.Bits(start, positions[item] < rows.length() ? positions[item] : 0);
    }
    FOOTHILL_UNROLL
    for (int item = 0; item < kItems; ++item)
      keys[item] = positions[item] < rows.length() ? rows.KeyOf(keys[item]) : SortRows<Key>::kPadding;
  }

  // All of a row's threads fetch before any stores, because the sort may be in place.
  template <class Key>
  FOOTHILL_HOST_DEVICE static void Fetch(const SortRows<Key>& rows, const Offsets<3>& start,
                                         Key (&bits)[kItems], const uint16_t (&positions)[kItems]) {
    FOOTHILL_UNROLL
    for (int item = 0; item < kItems; ++item) {
      if (positions[item] < rows.length()) bits[item] = rows.Bits(start, positions[item]);
    }
  }

  // After the sort a thread holds every kThreads-th element, so that stores coalesce.
  template <class Key>
  FOOTHILL_HOST_DEVICE static void Store(const SortRows<Key>& rows, const Offsets<3>& start, int thread,
                                         const Key (&bits)[kItems], const uint16_t (&positions)[kItems]) {
    FOOTHILL_UNROLL
    for (int item = 0; item < kItems; ++item) {
      if (positions[item] < rows.length())
        rows.Store(start, item * kThreads + thread, bits[item], positions[item]);
    }
  }
};

using LargestShortSort = ShortSortShape<512, 8>;

// Calls `visitor` with the smallest shape that holds a row.
template <class Visitor>
void VisitShortSortShape(int64_t length, Visitor&& visitor) {
  const auto first_that_fits = [&](auto... shapes) {
    static_cast<void>(((length <= decltype(shapes)::kCapacity && (visitor(shapes), true)) || ...));
  };
  first_that_fits(ShortSortShape<4, 4>(), ShortSortShape<16, 4>(), ShortSortShape<32, 8>(),
                  ShortSortShape<128, 8>(), ShortSortShape<256, 8>(), LargestShortSort());
}

}  // namespace foothill::cuda
