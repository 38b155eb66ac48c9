// Deals the packs of some views to threads.
#pragma once

#include <algorithm>
#include <array>

#include "cuda/loops/divided_nest.h"
#include "cuda/loops/packs.h"

namespace foothill::cuda {

// Where a pack lies in each operand. Its first element exists even if `count` is 0.
template <size_t N>
struct PackPlace {
  Offsets<N> at;
  int count;
};

// Cuts a nest's inner loop into packs of kSize, and deals kPacks to each item. A warp's items get
// neighbouring packs, which are aligned in the first operand if its rows are long enough for that to pay.
template <size_t N, int kSize, int kPacks>
class PackWalk {
 public:
  using Places = std::array<PackPlace<N>, kPacks>;
  template <class T>
  using Packs = std::array<RawPack<T, kSize>, kPacks>;

  // `data` is the first operand's, whose elements have `width` bytes.
  PackWalk(const Nest<N>& nest, const void* data, int64_t width)
      : rows_(OuterLoops(nest)),
        length_(nest.inner().size),
        strides_(nest.inner().strides),
        lead_(static_cast<int64_t>(reinterpret_cast<uintptr_t>(data) / width % kSize)) {
    bool ragged = lead_ != 0;
    for (int level = 0; level < nest.depth - 1; ++level) ragged |= nest.loops[level].strides[0] % kSize != 0;
    if (ragged && strides_[0] == 1 && length_ >= kLeastAlignedPacks * kSize) lead_mask_ = kSize - 1;
    packs_in_row_ = CeilDiv(length_ + lead_mask_, kSize);
    row_of_pack_ = Divisor(packs_in_row_);
    if (rows_.count() == 1 && lead_mask_ == 0) plain_packs_ = length_ / kSize;
  }

  int64_t items() const {
    return CeilDiv(rows_.count() * packs_in_row_, kWarpThreads * kPacks) * kWarpThreads;
  }
  FOOTHILL_HOST_DEVICE int64_t stride(size_t operand) const { return strides_[operand]; }

  FOOTHILL_HOST_DEVICE Places PlacesOf(int64_t item) const {
    Places places;
    FOOTHILL_UNROLL
    for (int which = 0; which < kPacks; ++which) places[which] = At(item, which);
    return places;
  }

  // Asks for all of an item's packs of one operand, and waits for none.
  template <class T>
  FOOTHILL_HOST_DEVICE Packs<T> Load(const T* data, size_t operand, const Places& places) const {
    Packs<T> packs;
    FOOTHILL_UNROLL
    for (int which = 0; which < kPacks; ++which)
      packs[which] =
          LoadPack<kSize>(data + places[which].at[operand], strides_[operand], places[which].count);
    return packs;
  }

 private:
  static constexpr int64_t kLeastAlignedPacks = 8;

  FOOTHILL_HOST_DEVICE PackPlace<N> At(int64_t item, int which) const {
    const int64_t lane = item & (kWarpThreads - 1);
    int64_t pack = (item - lane) * kPacks + which * kWarpThreads + lane;
    Offsets<N> at = {};
    if (pack < plain_packs_) {
      for (size_t operand = 0; operand < N; ++operand) at[operand] = pack * kSize * strides_[operand];
      return {at, kSize};
    }
    if (rows_.count() > 1) {
      const int64_t row = std::min(pack / row_of_pack_, rows_.count() - 1);
      pack -= row * packs_in_row_;
      at = rows_.At(row);
    }
    const int64_t begin = pack * kSize - ((lead_ + at[0]) & lead_mask_);
    const int64_t count = std::min(begin + kSize, length_) - std::max<int64_t>(begin, 0);
    const int64_t first = count > 0 && begin > 0 ? begin : 0;
    for (size_t operand = 0; operand < N; ++operand) at[operand] += first * strides_[operand];
    return {at, count > 0 ? static_cast<int>(count) : 0};
  }

  DividedNest<N> rows_;
  int64_t length_;
  Offsets<N> strides_;
  int64_t lead_;           // Elements between an aligned address and the first operand's first.
  int64_t lead_mask_ = 0;  // Zero if every row's first pack starts with the row.
  int64_t packs_in_row_;
  Divisor row_of_pack_;
  int64_t plain_packs_ = 0;  // The whole ones, if the nest is one run that starts with a pack.
};

}  // namespace foothill::cuda
