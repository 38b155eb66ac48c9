// Sorts short rows, which need no scratch.
#pragma once

#include <cstring>

#include "cpu/sort/sort_call.h"

namespace foothill::cpu::sort {

// The work grows with the square of the length, and the fewer rows a vector holds, the sooner that tells.
template <class Bits>
inline constexpr int64_t kLongestShortRow = sizeof(Bits) < 4    ? 48
                                            : sizeof(Bits) == 4 ? 32
                                                                : 24;

// A tensor this small is sorted before a tile could be set up.
inline constexpr int64_t kMostTinyElements = 24;

// An insertion sort, for values of self's own type. It writes the first `kept` places.
template <class Bits>
[[gnu::flatten]] void SortTiny(const Rows& rows, SortKey<Bits> key, uint64_t kept, const Bits* self,
                               Bits* values, int64_t* indices) {
  // The key above the position, so that one comparison orders two, and stably.
  using Word = std::conditional_t<sizeof(Bits) < 8, uint64_t, __uint128_t>;
  Word words[1 + kMostTinyElements];
  words[0] = 0;  // No insertion passes it.
  Bits bits[kMostTinyElements];
  const auto length = static_cast<uint64_t>(rows.length);
  for (int64_t row = 0; row < rows.starts.count; ++row) {
    auto [from, to_value, to_index] = rows.starts.At(row);
    for (uint64_t i = 0; i < length; ++i, from += rows.strides[kSelf]) {
      bits[i] = self[from];
      const Word word = Word{key(bits[i])} << 8 | i;
      Word* to = words + i;
      for (; word < *to; --to) to[1] = *to;
      to[1] = word;
    }
    for (uint64_t i = 0; i < kept;
         ++i, to_value += rows.strides[kValues], to_index += rows.strides[kIndices]) {
      const auto position = static_cast<uint8_t>(words[1 + i]);
      values[to_value] = bits[position];
      indices[to_index] = position;
    }
  }
}

// Sorts rows side by side, one in each SIMD lane, by comparing every pair.
template <class Bits>
class ShortRows {
 public:
  explicit ShortRows(const SortCall<Bits>& call) : call_(call), length_(call.rows.length) {}

  // Rows [begin, end) of the batch.
  void Sort(int64_t begin, int64_t end) {
    const int64_t most = std::min(kMostRows, kTile / length_ & -kLine);
    for (; begin < end; begin += most) {
      count_ = 0;
      ForEach(call_.rows.starts, begin, std::min(end, begin + most),
              [&](const auto& at) { rows_[count_++] = at; });
      pitch_ = (count_ + kLine - 1) & -kLine;
      Load();
      call_.loops.encode(call_.key, bits_, length_ * pitch_, keys_);
      call_.loops.rank(keys_, length_, pitch_, count_, ranks_);
      Store();
    }
  }

 private:
  static constexpr int64_t kLine = kCacheLine / sizeof(Bits);
  static constexpr int64_t kTile = 8192 / sizeof(Bits);
  static constexpr int64_t kMostRows = 128;

  // Each row becomes a column of the tile.
  void Load() {
    const int64_t count = count_;
    for (int64_t i = 0; i < length_; ++i) {
      const Bits* from = call_.self + i * call_.rows.strides[kSelf];
      Bits* to = bits_ + i * pitch_;
      std::memset(to + pitch_ - kLine, 0, kCacheLine);
#pragma GCC unroll 4
      for (int64_t row = 0; row < count; ++row) to[row] = from[rows_[row][kSelf]];
    }
  }

  void Store() const {
    const Output& first = call_.first_output;
    if (first.values != nullptr && first.convert == nullptr && first.kept == length_) {
      for (int64_t row = 0; row < count_; ++row) {
        Place(row, reinterpret_cast<Bits*>(first.values) + rows_[row][kValues], first.value_stride,
              first.indices + rows_[row][kIndices], first.index_stride);
      }
      return;
    }
    for (int64_t row = 0; row < count_; ++row) {
      Bits values[kLongestShortRow<Bits>];
      int64_t indices[kLongestShortRow<Bits>];
      Place(row, values, 1, indices, 1);
      call_.OutputAt(rows_[row]).Store(0, first.kept, values, indices);
    }
  }

  void Place(int64_t row, Bits* values, int64_t value_stride, int64_t* indices, int64_t index_stride) const {
    const int64_t length = length_;
    const int64_t pitch = pitch_;
#pragma GCC unroll 2
    for (int64_t i = 0; i < length; ++i) {
      const int64_t rank = ranks_[i * pitch + row];
      values[rank * value_stride] = bits_[i * pitch + row];
      indices[rank * index_stride] = i;
    }
  }

  alignas(kCacheLine) Bits bits_[kTile];
  alignas(kCacheLine) Bits keys_[kTile];
  alignas(kCacheLine) Bits ranks_[kTile];
  Offsets<3> rows_[kMostRows];
  const SortCall<Bits>& call_;
  int64_t length_;
  int64_t count_ = 0;  // Rows in the tile.
  int64_t pitch_ = 0;
};

}  // namespace foothill::cpu::sort
