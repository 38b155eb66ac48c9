// A radix sort of one long row by one block, a byte at a time and a tile at a time. Unlike CUB's segmented
// sort, it reads the tensor itself in its first pass and writes the results in its last.
#pragma once

#include <cub/block/block_radix_rank.cuh>
#include <cub/block/block_scan.cuh>

#include "cuda/sort/sort.h"

namespace foothill::cuda {

// `Word` is as wide as an element.
template <class Word>
class RowRadixSort {
 public:
  static constexpr int kThreads = 384;
  static constexpr int kResidentBlocks = 2;

 private:
  static constexpr int kItems = sizeof(Word) > 1 ? 11 : 8;  // As many as the registers hold.
  static constexpr int kTile = kThreads * kItems;
  static constexpr int kDigitBits = 8;
  static constexpr int kDigits = 1 << kDigitBits;
  static constexpr int kPasses = sizeof(Word);

  using Rank = cub::BlockRadixRankMatchEarlyCounts<kThreads, kDigitBits, /*IS_DESCENDING=*/false>;
  using Scan = cub::BlockScan<uint32_t, kThreads, cub::BLOCK_SCAN_WARP_SCANS>;
  static_assert(Rank::BINS_TRACKED_PER_THREAD == 1, "each of the first threads looks after a digit");

 public:
  struct Shared {
    union {
      typename Rank::TempStorage rank;
      typename Scan::TempStorage scan;
      KeyAndPlace tile[kTile];
    };
    uint32_t counts[kPasses][kDigits];
    uint32_t shifts[kDigits];  // From a pair's rank in the tile to its rank in the row.
  };

  __device__ RowRadixSort(const SortRows<uint32_t>& rows, int64_t row, Shared& shared)
      : rows_(rows), start_(rows.Start(row)), length_(static_cast<int>(rows.length())), shared_(shared) {}

  // `pairs` has room for the row twice. All the block's threads call it.
  __device__ void Sort(KeyAndPlace* pairs) {
    CountDigits();
    Distribute(0, rows_.template FirstOf<Word>(start_), pairs);
#pragma unroll 1
    for (int pass = 1; pass < kPasses; ++pass)
      Distribute(pass, pairs + (pass % 2 == 0 ? length_ : 0), pairs + (pass % 2 == 0 ? 0 : length_));
  }

 private:
  struct DigitOf {
    __device__ uint32_t Digit(uint32_t key) const { return key >> (pass * kDigitBits) & (kDigits - 1); }
    int pass;
  };

  // Where a thread's first element lies in a tile. In the order that CUB ranks, a warp has neighbouring
  // elements, and deals them round.
  __device__ static int Lead() {
    const int lane = threadIdx.x % kWarpThreads;
    return (threadIdx.x - lane) * kItems + lane;
  }

  __device__ bool Exists(int first, int item) const { return item * kWarpThreads < length_ - first - Lead(); }

  // The first pass reads the tensor's words, and the later ones read pairs.
  __device__ uint32_t KeyOf(Word bits) const { return rows_.KeyOf(bits); }
  __device__ static uint32_t KeyOf(KeyAndPlace pair) { return pair.key; }
  __device__ static uint32_t PlaceOf(Word /*bits*/, int first, int item) {
    return first + Lead() + item * kWarpThreads;
  }
  __device__ static uint32_t PlaceOf(KeyAndPlace pair, int /*first*/, int /*item*/) { return pair.place; }

  template <class Element>
  __device__ void Load(const Element* from, int first, Element (&elements)[kItems]) const {
    from += first + Lead();
#pragma unroll
    for (int item = 0; item < kItems; ++item) {
      if (Exists(first, item)) elements[item] = from[item * kWarpThreads];
    }
  }

  __device__ void CountDigits() {
    for (int i = threadIdx.x; i < kPasses * kDigits; i += kThreads)
      shared_.counts[i / kDigits][i % kDigits] = 0;
    __syncthreads();
    for (int first = 0; first < length_; first += kTile) {
      Word bits[kItems] = {};
      Load(rows_.template FirstOf<Word>(start_), first, bits);
#pragma unroll
      for (int item = 0; item < kItems; ++item) {
        if (!Exists(first, item)) continue;
        const uint32_t key = rows_.KeyOf(bits[item]);
#pragma unroll
        for (int pass = 0; pass < kPasses; ++pass) {
          atomicAdd(&shared_.counts[pass][DigitOf{pass}.Digit(key)], 1);
        }
      }
    }
    __syncthreads();
  }

  template <class Element>
  __device__ void Distribute(int pass, const Element* from, KeyAndPlace* to) {
    const bool has_digit = threadIdx.x < kDigits;
    uint32_t next_rank = 0;  // Of the next pair with this thread's digit.
    Scan(shared_.scan).ExclusiveSum(has_digit ? shared_.counts[pass][threadIdx.x] : 0, next_rank);
    __syncthreads();

    Element elements[kItems] = {};
    Load(from, 0, elements);
    for (int first = 0; first < length_; first += kTile) {
      uint32_t keys[kItems];
#pragma unroll
      for (int item = 0; item < kItems; ++item)
        keys[item] = Exists(first, item) ? KeyOf(elements[item]) : SortRows<uint32_t>::kPadding;
      int ranks[kItems];
      int lower[1];  // How many of the tile's digits are lower than this thread's.
      int count = 0;
      Rank(shared_.rank).RankKeys(keys, ranks, DigitOf{pass}, lower, [&](int(&counts)[1]) {
        count = counts[0];
      });
      __syncthreads();

#pragma unroll
      for (int item = 0; item < kItems; ++item)
        shared_.tile[ranks[item]] = {keys[item], PlaceOf(elements[item], first, item)};
      if (has_digit) shared_.shifts[threadIdx.x] = next_rank - lower[0];
      next_rank += count;
      if (first + kTile < length_) Load(from, first + kTile, elements);  // It arrives while this one leaves.
      __syncthreads();

      StoreTile(pass, min(length_ - first, kTile), to);
      __syncthreads();
    }
  }

  __device__ void StoreTile(int pass, int count, KeyAndPlace* to) const {
#pragma unroll 2
    for (int i = threadIdx.x; i < count; i += kThreads) {
      const KeyAndPlace pair = shared_.tile[i];
      const uint32_t rank = shared_.shifts[DigitOf{pass}.Digit(pair.key)] + i;
      if (pass + 1 < kPasses) {
        to[rank] = pair;
      } else {
        rows_.Store(start_, rank, rows_.BitsWithKey(start_, pair.place, pair.key), pair.place);
      }
    }
  }

  const SortRows<uint32_t>& rows_;
  Offsets<3> start_;
  int length_;  // Far below 2^31, since a batch holds many rows.
  Shared& shared_;
};

template <class Word>
__global__ void __launch_bounds__(RowRadixSort<Word>::kThreads, RowRadixSort<Word>::kResidentBlocks)
    SortEachRow(const FaultGate gate, const __grid_constant__ SortRows<uint32_t> rows, KeyAndPlace* pairs) {
  __shared__ typename RowRadixSort<Word>::Shared shared;
  if (gate.Closed()) return;
  for (int64_t row = blockIdx.x; row < rows.count(); row += gridDim.x)
    RowRadixSort<Word>(rows, row, shared).Sort(pairs + 2 * rows.length() * blockIdx.x);
}

}  // namespace foothill::cuda
