// Sorts dense rows that are too long to rank, but so short that each step of a leaf would only wait for the
// one before. Each step is taken for several rows in turn, which the processor overlaps. It needs no scratch.
#pragma once

#include "cpu/sort/sort_call.h"

namespace foothill::cpu::sort {

template <class Bits>
class MediumRows {
 public:
  static bool Suits(const Rows& rows) {
    return rows.length <= kLongestMediumRow && rows.strides[kSelf] == 1 && rows.strides[kIndices] == 1;
  }

  explicit MediumRows(const SortCall<Bits>& call) : call_(call), length_(call.rows.length) {}

  // Rows [begin, end) of the batch.
  void Sort(int64_t begin, int64_t end) {
    for (; begin < end; begin += kMediumRows) {
      int64_t count = 0;
      ForEach(call_.rows.starts, begin, std::min(end, begin + kMediumRows), [&](const auto& at) {
        std::copy_n(call_.self + at[kSelf], length_, bits_ + count * length_);
        rows_[count++] = at;
      });
      call_.loops.encode(call_.key, bits_, count * length_, keys_);
      call_.loops.order_rows(keys_, length_, count, positions_);
      for (int64_t row = 0; row < count; ++row) Emit(row);
    }
  }

 private:
  void Emit(int64_t row) const {
    const auto produce = [from = bits_ + row * length_, positions = positions_[row]](
                             int64_t first, int64_t count, Bits* __restrict bits,
                             int64_t* __restrict indices) {
#pragma GCC unroll 4
      for (int64_t i = 0; i < count; ++i) {
        bits[i] = from[positions[first + i]];
        indices[i] = positions[first + i];
      }
    };
    Write(call_.loops, call_.OutputAt(rows_[row]), 0, length_, produce);
  }

  alignas(kCacheLine) Bits bits_[kMediumRows * kLongestMediumRow];
  alignas(kCacheLine) Bits keys_[kMediumRows * kLongestMediumRow];
  alignas(kCacheLine) MediumPositions positions_[kMediumRows];
  Offsets<3> rows_[kMediumRows];
  const SortCall<Bits>& call_;
  int64_t length_;
};

}  // namespace foothill::cpu::sort
