#include "cpu/sort/loops.h"

#include <cstring>
#include <span>

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/sort/loops.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/sort/network-inl.h"
#include "cpu/sort/search-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::sort::HWY_NAMESPACE {

static_assert(kBlock <= kWordPadding);

// The plain loops here are written for the compiler to vectorise.

template <class Bits>
void Encode(SortKey<Bits> key, const Bits* bits, int64_t count, Bits* keys) {
  if (key.IsInteger()) {
    for (int64_t i = 0; i < count; ++i) keys[i] = key.OfInteger(bits[i]);
  } else {
    for (int64_t i = 0; i < count; ++i) keys[i] = key(bits[i]);
  }
}

template <class Bits>
Survey<Bits> SurveyKeys(const Bits* keys, int64_t count) {
  const hn::CappedTag<Bits, kCacheLine / sizeof(Bits)> d;
  const auto lanes = static_cast<int64_t>(hn::Lanes(d));
  // Highway cannot gather the lanes of narrower ones.
  if constexpr (sizeof(Bits) >= 4) {
    if (count > lanes) {
      auto lowest = hn::Set(d, keys[0]);
      auto highest = lowest;
      auto varying = hn::Zero(d);
      auto falls_somewhere = hn::Zero(d);
      auto falls_everywhere = hn::Not(falls_somewhere);
      for (int64_t i = 1; i < count; i += lanes) {
        const Bits* at = keys + std::min(i, count - lanes);  // The last vector overlaps the one before.
        const auto key = hn::LoadU(d, at);
        const auto before = hn::LoadU(d, at - 1);
        const auto falls = hn::VecFromMask(d, hn::Lt(key, before));
        lowest = hn::Min(lowest, key);
        highest = hn::Max(highest, key);
        varying = hn::Or(varying, hn::Xor(key, before));
        falls_somewhere = hn::Or(falls_somewhere, falls);
        falls_everywhere = hn::And(falls_everywhere, falls);
      }
      // Only the lowest of those bits matters.
      const auto below_varying = hn::Xor(varying, hn::Sub(varying, hn::Set(d, 1)));
      const Bits low_bits = hn::GetLane(hn::MinOfLanes(d, below_varying));
      const Bits least = hn::GetLane(hn::MinOfLanes(d, lowest));
      const Bits most = hn::GetLane(hn::MaxOfLanes(d, highest));
      return {least, most, least == most ? 0 : low_bits ^ low_bits >> 1,
              hn::AllFalse(d, hn::MaskFromVec(falls_somewhere)),
              hn::AllTrue(d, hn::MaskFromVec(falls_everywhere))};
    }
  }
  Bits lowest = keys[0];
  Bits highest = keys[0];
  Bits varying = 0;
  Bits falls_somewhere = 0;
  auto falls_everywhere = static_cast<Bits>(-1);
  for (int64_t i = 1; i < count; ++i) {
    const Bits key = keys[i];
    const Bits falls = key < keys[i - 1] ? -1 : 0;
    lowest = std::min(lowest, key);
    highest = std::max(highest, key);
    varying |= key ^ keys[i - 1];
    falls_somewhere |= falls;
    falls_everywhere &= falls;
  }
  return {lowest, highest, varying, falls_somewhere == 0, falls_everywhere != 0};
}

template <class Bits>
void Digits(Digit<Bits> digit, const Bits* HWY_RESTRICT keys, int64_t count, uint16_t* HWY_RESTRICT digits) {
  if (digit.shift == 0) {  // The compiler widens narrow keys to shift them.
    for (int64_t i = 0; i < count; ++i) digits[i] = keys[i] - digit.lowest;
  } else {
    for (int64_t i = 0; i < count; ++i) digits[i] = digit(keys[i]);
  }
}

template <class Bits>
void Rank(const Bits* keys, int64_t length, int64_t pitch, int64_t columns, Bits* ranks) {
  const hn::CappedTag<Bits, kCacheLine / sizeof(Bits)> d;
  for (int64_t column = 0; column < columns; column += hn::Lanes(d)) {
    auto falls = hn::Zero(d);
    for (int64_t i = 1; i < length; ++i) {
      const Bits* key = keys + i * pitch + column;
      falls = hn::Sub(falls, hn::VecFromMask(d, hn::Lt(hn::Load(d, key), hn::Load(d, key - pitch))));
    }
    const bool ascending = hn::AllTrue(d, hn::Eq(falls, hn::Zero(d)));
    if (ascending || hn::AllTrue(d, hn::Eq(falls, hn::Set(d, length - 1)))) {
      for (int64_t i = 0; i < length; ++i) {
        hn::Store(hn::Set(d, ascending ? i : length - 1 - i), d, ranks + i * pitch + column);
      }
      continue;
    }
    for (int64_t i = 0; i < length; ++i) {
      // From its own place, a key moves down past greater keys and up past lesser ones. A true mask is -1.
      const auto key = hn::Load(d, keys + i * pitch + column);
      auto rank = hn::Set(d, i);
      for (int64_t j = 0; j < i; ++j) {
        rank = hn::Add(rank, hn::VecFromMask(d, hn::Lt(key, hn::Load(d, keys + j * pitch + column))));
      }
      for (int64_t j = i + 1; j < length; ++j) {
        rank = hn::Sub(rank, hn::VecFromMask(d, hn::Lt(hn::Load(d, keys + j * pitch + column), key)));
      }
      hn::Store(rank, d, ranks + i * pitch + column);
    }
  }
}

// Sorts words that hold a key's position, and above it as much of the key as fits. Such words are all
// different, so the sort is stable, and a vector holds eight of them however wide the keys are.
template <class Bits>
class Leaf {
 public:
  Leaf(const Bits* keys, int64_t count)
      : keys_(keys),
        position_bits_(std::bit_width(static_cast<uint32_t>(count - 1))),
        position_mask_((1U << position_bits_) - 1) {}

  // Before the words are sorted. Says whether each holds all of its key.
  bool MakeWords(int64_t count, const Survey<Bits>& survey, uint32_t* HWY_RESTRICT words) const {
    const Digit<Bits> digit(survey, 32 - position_bits_);
    for (int32_t i = 0; i < static_cast<int32_t>(count); ++i)
      words[i] = digit(keys_[i]) << position_bits_ | i;
    return digit.exact;
  }

  // And after.
  void LeavePositions(int64_t count, bool are_exact, uint32_t* HWY_RESTRICT words) const {
    if (!are_exact) SettleTies(words, count);
    for (int64_t i = 0; i < count; ++i) words[i] &= position_mask_;
  }

 private:
  // Beyond this many steps of insertion, a run of ties is sorted again by the network.
  static constexpr int64_t kFurthestInsertion = 12;

  Bits KeyOf(uint32_t word) const { return keys_[word & position_mask_]; }
  bool Tie(uint32_t a, uint32_t b) const { return (a ^ b) <= position_mask_; }

  // Bit i says whether words[i] ties with the word before it, for i below `count` and 64.
  uint64_t TiesFrom(const uint32_t* words, int64_t count) const {
    uint64_t ties = 0;
    const hn::CappedTag<uint32_t, 16> d;
    for (size_t i = 0; i < 64; i += hn::Lanes(d)) {
      const auto difference = hn::Xor(hn::LoadU(d, words + i - 1), hn::LoadU(d, words + i));
      uint8_t bits[8] = {};
      hn::StoreMaskBits(d, hn::Eq(hn::AndNot(hn::Set(d, position_mask_), difference), hn::Zero(d)), bits);
      ties |= BitCast<uint64_t>(bits) << i;
    }
    return count < 64 ? ties & ((uint64_t{1} << count) - 1) : ties;
  }

  // Orders words whose digits tie by their whole keys: an insertion sort that visits only those words.
  void SettleTies(uint32_t* words, int64_t count) const {
    for (int64_t start = 1, next = 0; start < count; start = next) {
      next = start + 64;
      for (uint64_t ties = TiesFrom(words + start, count - start); ties != 0; ties &= ties - 1) {
        const int64_t at = start + std::countr_zero(ties);
        if (Insert(words, at) > kFurthestInsertion) {
          next = Refine(words, count, at) + 1;
          break;
        }
      }
    }
  }

  // Returns how far the word moved.
  int64_t Insert(uint32_t* words, int64_t from) const {
    const uint32_t word = words[from];
    const Bits key = KeyOf(word);
    int64_t to = from;
    for (; to > 0 && key < KeyOf(words[to - 1]); --to) words[to] = words[to - 1];
    words[to] = word;
    return from - to;
  }

  // Sorts the run of ties round words[at] by a digit fitted to its own keys, and returns the run's end.
  // Each level of this recursion uses up at least 19 bits of the key.
  HWY_NOINLINE int64_t Refine(uint32_t* words, int64_t count, int64_t at) const {
    int64_t begin = at;
    int64_t end = at;
    while (begin > 0 && Tie(words[begin - 1], words[at])) --begin;
    while (end < count && Tie(words[end], words[at])) ++end;

    Survey<Bits> survey;
    for (int64_t i = begin; i < end; ++i) {
      const Bits key = KeyOf(words[i]);
      survey.Merge({key, key, static_cast<Bits>(key ^ KeyOf(words[at]))});
    }
    const Digit<Bits> digit(survey, 32 - position_bits_);
    const uint32_t coarse_digit = words[at] & ~position_mask_;
    for (int64_t i = begin; i < end; ++i) {
      words[i] = digit(KeyOf(words[i])) << position_bits_ | (words[i] & position_mask_);
    }

    uint32_t following[kBlock];
    std::memcpy(following, words + end, sizeof(following));
    SortWords(words + begin, end - begin);
    std::memcpy(words + end, following, sizeof(following));
    if (!digit.exact) SettleTies(words + begin, end - begin);
    for (int64_t i = begin; i < end; ++i) words[i] = coarse_digit | (words[i] & position_mask_);
    return end;
  }

  const Bits* keys_;
  int position_bits_;
  uint32_t position_mask_;
};

template <class Bits>
void Order(const Bits* keys, int64_t count, const Survey<Bits>& survey, uint32_t* positions) {
  const Leaf<Bits> leaf(keys, count);
  const bool are_exact = leaf.MakeWords(count, survey, positions);
  SortWords(positions, count);
  leaf.LeavePositions(count, are_exact, positions);
}

template <class Bits>
void OrderRows(const Bits* keys, int64_t length, int64_t rows, MediumPositions* positions) {
  const auto leaf = [=](int64_t row) { return Leaf<Bits>(keys + row * length, length); };
  Survey<Bits> surveys[kMediumRows];
  int64_t unordered[kMediumRows];
  bool are_exact[kMediumRows];
  int64_t count = 0;
  for (int64_t row = 0; row < rows; ++row) surveys[row] = SurveyKeys(keys + row * length, length);
  for (int64_t row = 0; row < rows; ++row) {
    if (const bool ascending = surveys[row].ascending; ascending || surveys[row].descending) {
      for (int32_t i = 0, last = length - 1; i <= last; ++i) positions[row][i] = ascending ? i : last - i;
    } else {
      are_exact[row] = leaf(row).MakeWords(length, surveys[row], positions[row]);
      unordered[count++] = row;
    }
  }
  for (const int64_t row : std::span(unordered, count)) SortWords(positions[row], length);
  for (const int64_t row : std::span(unordered, count))
    leaf(row).LeavePositions(length, are_exact[row], positions[row]);
}

void StreamBytes(const void* from, int64_t bytes, void* to) {
  const hn::CappedTag<uint8_t, kCacheLine> d;
  const auto* source = static_cast<const uint8_t*>(from);
  auto* target = static_cast<uint8_t*>(to);
  const int64_t head = std::min<int64_t>(bytes, -reinterpret_cast<uintptr_t>(to) % kCacheLine);
  const int64_t tail = bytes - (bytes - head) % kCacheLine;
  if (head > 0) std::memcpy(target, source, head);
  for (int64_t i = head; i < tail; i += hn::Lanes(d)) hn::Stream(hn::LoadU(d, source + i), d, target + i);
  if (tail < bytes) std::memcpy(target + tail, source + tail, bytes - tail);
}

template <class Bits>
constexpr Loops<Bits> kLoops = {Encode, Leaders, Find,  Sift,      SurveyKeys,
                                Digits, Rank,    Order, OrderRows, StreamBytes};

const AllLoops* TargetLoops() {
  static constexpr AllLoops kAll = {kLoops<uint8_t>, kLoops<uint16_t>, kLoops<uint32_t>, kLoops<uint64_t>};
  return &kAll;
}

}  // namespace foothill::cpu::sort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu::sort {

HWY_EXPORT(TargetLoops);

const AllLoops& LoopsOfChosenTarget() { return *HWY_DYNAMIC_DISPATCH(TargetLoops)(); }

}  // namespace foothill::cpu::sort
#endif
