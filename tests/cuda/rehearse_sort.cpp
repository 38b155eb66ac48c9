// The standard library's stable sort stands where CUB's would.
#include <tuple>
#include <vector>

#include "cuda/sort/sort.h"
#include "host_grid.h"

namespace foothill::cuda {
namespace {

template <class Key, class Place>
void SortByLowBits(std::vector<std::pair<Key, Place>>& pairs, int bits) {
  const Key mask = ~Key{0} >> (8 * sizeof(Key) - bits);
  std::stable_sort(pairs.begin(), pairs.end(),
                   [&](const auto& a, const auto& b) { return (a.first & mask) < (b.first & mask); });
}

template <class Shape, class Key>
void SortShortRow(const SortRows<Key>& rows, int64_t row) {
  struct Registers {
    Key keys[Shape::kItems];
    uint16_t positions[Shape::kItems];
  };
  std::vector<Registers> threads(Shape::kThreads);
  const Offsets<3> start = rows.Start(row);
  const auto each_thread = [&](auto&& step) {
    HostGrid::ForEachIndex(Shape::kThreads,
                           [&](int64_t thread) { step(static_cast<int>(thread), threads[thread]); });
  };

  each_thread([&](int thread, Registers& own) { Shape::Load(rows, start, thread, own.keys, own.positions); });
  std::vector<std::pair<Key, uint16_t>> pairs;
  for (const Registers& own : threads) {
    for (int item = 0; item < Shape::kItems; ++item) pairs.emplace_back(own.keys[item], own.positions[item]);
  }
  // CUB's merge sort compares whole keys, and its radix sort only the bits that it is told to.
  SortByLowBits(pairs, Shape::kThreads <= 32 ? 8 * sizeof(Key) : rows.key_bits());
  for (int i = 0; i < Shape::kCapacity; ++i)
    threads[i % Shape::kThreads].positions[i / Shape::kThreads] = pairs[i].second;
  each_thread([&](int /*thread*/, Registers& own) { Shape::Fetch(rows, start, own.keys, own.positions); });
  each_thread(
      [&](int thread, Registers& own) { Shape::Store(rows, start, thread, own.keys, own.positions); });
}

class HostSorter : public HostGrid {
 public:
  using HostGrid::HostGrid;

  static constexpr int64_t kLeastRowsForBlocks = 4;  // As many as a batch can hold.

  template <class Key>
  void SortShortRows(const SortRows<Key>& rows) const {
    if (Stopped()) return;
    VisitShortSortShape(rows.length(), [&](auto shape) {
      ForEachIndex(rows.count(), [&](int64_t row) { SortShortRow<decltype(shape)>(rows, row); });
    });
  }

  static void Spoil(void* memory, int64_t bytes) { SetBytes(memory, 0xa5, bytes); }

  void SortRowsInBlocks(const SortRows<uint32_t>& rows, int64_t blocks, KeyAndPlace* room) const {
    if (Stopped()) return;
    Spoil(room, blocks * 2 * rows.length() * static_cast<int64_t>(sizeof(KeyAndPlace)));
    ForEachIndex(rows.count(), [&](int64_t row) {
      const Offsets<3> start = rows.Start(row);
      std::vector<std::pair<uint32_t, int64_t>> pairs(rows.length());
      for (int64_t i = 0; i < rows.length(); ++i) pairs[i] = {rows.KeyAt(start, i), i};
      SortByLowBits(pairs, rows.key_bits());
      for (int64_t i = 0; i < rows.length(); ++i) {
        const auto [key, place] = pairs[i];
        rows.Store(start, i, rows.BitsWithKey(start, place, key), place);
      }
    });
  }

  // Like CUB's, it ends in either buffer, and spoils the other one and its temporary storage.
  template <class Key>
  static void SortPairs(PairBuffers<Key>& buffers, int64_t count, int bits, std::span<std::byte> temporary) {
    std::vector<std::pair<Key, uint32_t>> pairs(count);
    for (int64_t i = 0; i < count; ++i)
      pairs[i] = {buffers.keys[buffers.current_keys][i], buffers.places[buffers.current_places][i]};
    SortByLowBits(pairs, bits);
    for (Key* keys : buffers.keys) Spoil(keys, count * sizeof(Key));
    for (uint32_t* places : buffers.places) Spoil(places, count * sizeof(uint32_t));
    Spoil(temporary.data(), PairSortBytes<Key>(count));
    const auto passes = static_cast<int>(CeilDiv(bits, 8));
    buffers.current_keys ^= passes % 2;
    buffers.current_places ^= passes % 2;
    for (int64_t i = 0; i < count; ++i)
      std::tie(buffers.keys[buffers.current_keys][i], buffers.places[buffers.current_places][i]) = pairs[i];
  }

  template <class Key>
  static int64_t PairSortBytes(int64_t count) {
    return 1000 * sizeof(Key) + count / 16;
  }
};

}  // namespace

FOOTHILL_CUDA_KERNEL(SortKernel, HostSorter)

}  // namespace foothill::cuda
