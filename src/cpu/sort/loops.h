// The vectorised loops of the sort. They alone are compiled for each SIMD target.
#pragma once

#include <algorithm>
#include <bit>
#include <cstdint>
#include <tuple>

#include "cpu/loops/copy.h"
#include "kernels/sort/sort_key.h"

namespace foothill::cpu::sort {

// The most keys that Loops::order takes: with their 32-bit words they are on the stack, and near the L1
// cache.
template <class Bits>
inline constexpr int64_t kLongestLeaf = sizeof(Bits) < 8 ? 8192 : 4096;

// Loops::order works on whole blocks of up to this many words.
inline constexpr int64_t kWordPadding = 128;

// The most that Loops::order_rows takes.
inline constexpr int64_t kLongestMediumRow = 256;
inline constexpr int64_t kMediumRows = 8;
using MediumPositions = uint32_t[kLongestMediumRow + kWordPadding];

// What one pass over some keys tells. As constructed, it describes no keys.
template <class Bits>
struct Survey {
  // The two stretches of keys share an element, or are joined by others that do.
  void Merge(const Survey& other) {
    lowest = std::min(lowest, other.lowest);
    highest = std::max(highest, other.highest);
    varying |= other.varying;
    ascending &= other.ascending;
    descending &= other.descending;
  }

  Bits lowest = static_cast<Bits>(-1);
  Bits highest = 0;
  Bits varying = 0;        // Its lowest bit is the lowest that is not the same in all keys.
  bool ascending = true;   // Ties allowed.
  bool descending = true;  // Strictly, so that reversing is stable.
};

// The leading bits of the keys' distance from the lowest: a small number that rises with the key.
template <class Bits>
struct Digit {
  // The finest digit of at most `width` bits, for keys that are not all equal.
  Digit(const Survey<Bits>& survey, int width) : lowest(survey.lowest) {
    const Bits range = survey.highest - lowest;
    const int constant_bits = std::countr_zero(survey.varying);
    shift = std::max(static_cast<int>(std::bit_width(range)) - width, constant_bits);
    exact = shift == constant_bits;
  }

  uint32_t operator()(Bits key) const { return static_cast<Bits>(key - lowest) >> shift; }

  Bits lowest;
  int shift;
  bool exact;  // Keys with the same digit are equal.
};

template <class Bits>
struct Loops {
  // `keys` may be `bits`.
  void (*encode)(SortKey<Bits> key, const Bits* bits, int64_t count, Bits* keys);

  // An element with the lowest key in each group of `size`. The last group may be short.
  void (*leaders)(SortKey<Bits> key, const Bits* bits, int64_t count, int64_t size, Bits* by_group);

  // The position of the first element that ties with `sought`, or `count`.
  int64_t (*find)(SortKey<Bits> key, const Bits* bits, int64_t count, Bits sought);

  // Lists the positions of the keys that are at most `bound`, in order, and counts them.
  int64_t (*sift)(const Bits* keys, int64_t count, Bits bound, uint32_t* positions);

  // `count` is at least 1.
  Survey<Bits> (*survey)(const Bits* keys, int64_t count);

  // For a digit of at most 16 bits.
  void (*digits)(Digit<Bits> digit, const Bits* keys, int64_t count, uint16_t* digits);

  // Gives each key its place in a stable sort of its column. Both matrices have `length` rows of `pitch`
  // elements, each row a whole number of aligned cache lines; the first `columns` columns count.
  void (*rank)(const Bits* keys, int64_t length, int64_t pitch, int64_t columns, Bits* ranks);

  // The positions of at most kLongestLeaf keys, not all equal, in stably sorted order. `positions` has room
  // for kWordPadding more.
  void (*order)(const Bits* keys, int64_t count, const Survey<Bits>& survey, uint32_t* positions);

  // The same for each of some rows that follow each other, whose keys may all be equal.
  void (*order_rows)(const Bits* keys, int64_t length, int64_t rows, MediumPositions* positions);

  // A memcpy that streams whole cache lines. Call FinishStores before the task ends.
  void (*stream)(const void* from, int64_t bytes, void* to);
};

using AllLoops = std::tuple<Loops<uint8_t>, Loops<uint16_t>, Loops<uint32_t>, Loops<uint64_t>>;
const AllLoops& LoopsOfChosenTarget();

template <class Bits>
const Loops<Bits>& LoopsFor() {
  return std::get<Loops<Bits>>(LoopsOfChosenTarget());
}

}  // namespace foothill::cpu::sort
