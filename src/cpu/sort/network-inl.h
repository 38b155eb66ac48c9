// A bitonic sorting network for any number of 32-bit words.
//
// Every comparator puts the smaller word first: a merge starts by comparing one run with the mirror image of
// the other. So the input can be thought of as padded to a power of two with words that never move.
#if defined(FOOTHILL_CPU_SORT_NETWORK_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SORT_NETWORK_INL_H_
#undef FOOTHILL_CPU_SORT_NETWORK_INL_H_
#else
#define FOOTHILL_CPU_SORT_NETWORK_INL_H_
#endif

#include "cpu/device/simd.h"

#include <hwy/highway.h>

#include <algorithm>
#include <bit>
#include <cstdint>

#include "cpu/loops/riffle-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::sort::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using WordTag = hn::CappedTag<uint32_t, 16>;
using Words = hn::Vec<WordTag>;
inline constexpr WordTag kWords;
inline constexpr int64_t kLanes = hn::MaxLanes(kWords);  // 16, 8, 4 or 1.
inline constexpr int64_t kBlock = 8 * kLanes;            // What is sorted in registers.
inline constexpr uint32_t kLastWord = ~uint32_t{0};

HWY_INLINE void Compare(Words& low, Words& high) {
  const Words smaller = hn::Min(low, high);
  high = hn::Max(low, high);
  low = smaller;
}

// One step of a transposition: it trades a bit of the lane's number for the choice between `a` and `b`.
// Steps 0, 1 and 2 in turn bring lanes that are 4, 2 and 1 apart face to face. With 16 lanes all steps are
// alike, and each brings the next bit down.
template <int kStep>
HWY_INLINE void Shuffle([[maybe_unused]] Words& a, [[maybe_unused]] Words& b) {
#if FOOTHILL_HAS_AVX512
  cpu::HWY_NAMESPACE::Riffle(a, b);
#elif HWY_TARGET != HWY_SCALAR
  const Words first = a;
  if constexpr (kLanes == 8 && kStep == 0) {
    a = hn::ConcatLowerLower(kWords, b, first);
    b = hn::ConcatUpperUpper(kWords, b, first);
  } else {
    a = hn::InterleaveLower(kWords, first, b);
    b = hn::InterleaveUpper(kWords, first, b);
  }
#endif
}

// Sorts each of two bitonic vectors.
HWY_INLINE void SortLanes(Words& a, Words& b) {
  for (int64_t apart = kLanes / 2; apart >= 4; apart /= 2) {
    Shuffle<0>(a, b);
    Compare(a, b);
  }
  if constexpr (kLanes >= 4) {
    Shuffle<1>(a, b);
    Compare(a, b);
    Shuffle<2>(a, b);
    Compare(a, b);
    Shuffle<2>(a, b);
  }
  if constexpr (kLanes == 8) Shuffle<0>(a, b);
}

// The stages of a merge that compare whole vectors. A merge's first stage is mirrored. That leaves the lanes
// of the upper half reversed, which the later stages do not mind.
template <int kVectors, bool kMirrored>
HWY_INLINE void CompareVectors(Words* v) {
  if constexpr (kVectors > 1) {
    constexpr int kHalf = kVectors / 2;
    for (int i = 0; i < kHalf; ++i) {
      Words& upper = v[kMirrored ? kVectors - 1 - i : kHalf + i];
      if constexpr (kMirrored) upper = hn::Reverse(kWords, upper);
      Compare(v[i], upper);
    }
    CompareVectors<kHalf, false>(v);
    CompareVectors<kHalf, false>(v + kHalf);
  }
}

// Sorts each group of kVectors: two sorted runs if kMirrored, and otherwise one bitonic run.
template <int kVectors, bool kMirrored>
HWY_INLINE void MergeInRegisters(Words (&v)[8]) {
  for (int i = 0; i < 8; i += kVectors) CompareVectors<kVectors, kMirrored>(v + i);
  for (int i = 0; i < 8; i += 2) SortLanes(v[i], v[i + 1]);
}

template <int kStep, int kVectors>
HWY_INLINE void TransposeStep(Words (&v)[kVectors]) {
  Words riffled[kVectors];
  for (int i = 0; i < kVectors; ++i) riffled[i] = v[i / 2 + i % 2 * kVectors / 2];
  for (int i = 0; i < kVectors; i += 2) Shuffle<kStep>(riffled[i], riffled[i + 1]);
  for (int i = 0; i < kVectors; ++i) v[i] = riffled[i];
}

#if FOOTHILL_HAS_AVX512
// One stage, between each lane and the one whose number differs by these bits. If kMirrored, the other word
// is also in the opposite vector.
template <uint32_t kBits, bool kMirrored, int kVectors>
HWY_INLINE void CompareLanes(Words (&v)[kVectors]) {
  const Words lanes = hn::Iota(kWords, 0);
  const auto is_upper = hn::TestBit(lanes, hn::Set(kWords, std::bit_floor(kBits)));
  Words others[kVectors];
  for (int i = 0; i < kVectors; ++i) {
    const Words other = v[kMirrored ? kVectors - 1 - i : i];
    others[i] = kBits == 1   ? hn::Shuffle2301(other)
                : kBits == 2 ? hn::Shuffle1032(other)
                : kBits == 3 ? hn::Shuffle0123(other)
                             : hn::TableLookupLanes(
                                   other, hn::IndicesFromVec(kWords, hn::Xor(lanes, hn::Set(kWords, kBits))));
  }
  for (int i = 0; i < kVectors; ++i)
    v[i] = hn::IfThenElse(is_upper, hn::Max(v[i], others[i]), hn::Min(v[i], others[i]));
}

// Merges runs that go down each lane in turn, until they are kSpan lanes long. In that order most stages need
// no shuffle, or only one within 128 bits, which is quicker than a riffle.
template <uint32_t kSpan, int kVectors>
HWY_INLINE void MergeLanes(Words (&v)[kVectors]) {
  if constexpr (kSpan > 2) MergeLanes<kSpan / 2>(v);
  CompareLanes<kSpan - 1, true>(v);
  if constexpr (kSpan >= 16) CompareLanes<4, false>(v);
  if constexpr (kSpan >= 8) CompareLanes<2, false>(v);
  if constexpr (kSpan >= 4) CompareLanes<1, false>(v);
  CompareVectors<kVectors, false>(v);
}
#endif

// kVectors is 8, or with 16 lanes it may be 4.
template <int kVectors>
HWY_INLINE void SortInRegisters(Words (&v)[kVectors]) {
  // Batcher's odd-even network sorts each lane's words.
  constexpr int kPairs[19][2] = {{0, 1}, {2, 3}, {0, 2}, {1, 3}, {1, 2}, {4, 5}, {6, 7},
                                 {4, 6}, {5, 7}, {5, 6}, {0, 4}, {1, 5}, {2, 6}, {3, 7},
                                 {2, 4}, {3, 5}, {1, 2}, {3, 4}, {5, 6}};
  HWY_UNROLL(19)
  for (int i = 0; i < (kVectors == 8 ? 19 : 5); ++i) Compare(v[kPairs[i][0]], v[kPairs[i][1]]);
#if FOOTHILL_HAS_AVX512
  MergeLanes<kLanes>(v);
  for (int span = 1; span < kVectors; span *= 2) TransposeStep<0>(v);
#else
  if constexpr (kLanes >= 4) {
    TransposeStep<0>(v);
    TransposeStep<1>(v);
    TransposeStep<2>(v);
    if constexpr (kLanes == 8) MergeInRegisters<2, true>(v);
    MergeInRegisters<4, true>(v);
    MergeInRegisters<8, true>(v);
  }
#endif
}

template <int kVectors, void kTransform(Words (&)[kVectors])>
void TransformBlocks(uint32_t* words, int64_t count) {
  for (uint32_t* block = words; block < words + count; block += kVectors * kLanes) {
    Words v[kVectors];
    for (int i = 0; i < kVectors; ++i) v[i] = hn::LoadU(kWords, block + i * kLanes);
    kTransform(v);
    for (int i = 0; i < kVectors; ++i) hn::StoreU(v[i], kWords, block + i * kLanes);
  }
}

// Runs log2(kVectors) stages of the merges of `span` words in one trip through memory.
template <int kVectors, bool kMirrored>
void CompareBlocks(uint32_t* words, int64_t count, int64_t span) {
  const int64_t gap = span / kVectors;
  for (int64_t start = 0; start + gap < count; start += span) {
    for (int64_t offset = 0; offset < gap; offset += kLanes) {
      int64_t at[kVectors];
      Words v[kVectors];
      for (int i = 0; i < kVectors; ++i) {
        at[i] = start + i * gap + (kMirrored && i >= kVectors / 2 ? gap - kLanes - offset : offset);
        v[i] = at[i] < count ? hn::LoadU(kWords, words + at[i]) : hn::Set(kWords, kLastWord);
      }
      CompareVectors<kVectors, kMirrored>(v);
      for (int i = 0; i < kVectors; ++i) {
        if (at[i] < count) hn::StoreU(v[i], kWords, words + at[i]);
      }
    }
  }
}

// The stages of the merges of `span` words that compare different blocks.
template <bool kMirrored>
void MergeBlocks(uint32_t* words, int64_t count, int64_t span) {
  if (span == 2 * kBlock) return CompareBlocks<2, kMirrored>(words, count, span);
  if (span == 4 * kBlock) return CompareBlocks<4, kMirrored>(words, count, span);
  CompareBlocks<8, kMirrored>(words, count, span);
  if (span > 8 * kBlock) MergeBlocks<false>(words, count, span / 8);
}

// Overwrites the kBlock words that follow.
inline void SortWords(uint32_t* words, int64_t count) {
  const int64_t padded = (count + kBlock - 1) & -kBlock;
  if (padded > count) {
    for (int i = 0; i < 8; ++i) hn::StoreU(hn::Set(kWords, kLastWord), kWords, words + count + i * kLanes);
  }
#if FOOTHILL_HAS_AVX512
  if (count <= kBlock / 2) return TransformBlocks<4, SortInRegisters<4>>(words, count);
#endif
  TransformBlocks<8, SortInRegisters<8>>(words, padded);
  for (int64_t span = 2 * kBlock; span / 2 < padded; span *= 2) {
    MergeBlocks<true>(words, padded, span);
    TransformBlocks<8, MergeInRegisters<8, false>>(words, padded);
  }
}

}  // namespace foothill::cpu::sort::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
