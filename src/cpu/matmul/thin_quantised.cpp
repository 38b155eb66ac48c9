// Dot products with INT8 and INT4 weights, which are widened and scaled in registers.
#include "cpu/device/simd.h"
#include "cpu/matmul/thin.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/thin_quantised.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/matmul/dots-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<int32_t> kWordTag;
using Words = hn::Vec<decltype(kWordTag)>;

// The left-hand side is divided by this, so that no sum overflows before its scale is applied. That is exact,
// since it comes from a half type.
constexpr float kUnit = 4096;

// Adds kVectors vectors of one column's weights, which share their scales. `a` starts at the first.
template <int kVectors, int kRows, class WeightsAt>
HWY_INLINE void AddGroup(Dots<kRows>& dots, int column, const FloatRows& a, Floats scales,
                         const WeightsAt& weights_at) {
  Floats sums[kRows];
#pragma GCC unroll 8
  for (int i = 0; i < kVectors; ++i) {
    const Floats weights = weights_at(i);
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) {
      const Floats factors = hn::Load(kTag, a.Row(row) + i * kLanes);
      sums[row] = i == 0 ? hn::Mul(factors, weights) : hn::MulAdd(factors, weights, sums[row]);
    }
  }
#pragma GCC unroll 4
  for (int row = 0; row < kRows; ++row) dots.Add(row, column, sums[row], scales);
}

struct Int8 {
  static constexpr int64_t kInAByte = 1;
  static constexpr int64_t kBlock = Weights::kGrain;

  static void Arrange(const float* from, int64_t count, float* to) { std::copy_n(from, count, to); }

  template <int kRows>
  static HWY_NOINLINE HWY_FLATTEN void AddDots(const FloatRows a, const Columns<int8_t>& b, int64_t terms,
                                               const FloatRows c) {
    Dots<kRows> dots;
    for (int64_t first = 0, grain = 0; first < terms; first += kBlock, ++grain) {
#pragma GCC unroll 4
      for (int column = 0; column < kTileColumns; ++column) {
        const int8_t* bytes = b.values[column] + first;
        PrefetchWeights(bytes);
        AddGroup<kBlock / kLanes>(
            dots, column, a.From(0, first), hn::Set(kTag, b.scales[column][grain]), [&](int i) HWY_ATTR {
              return hn::ConvertTo(kTag, hn::PromoteTo(kWordTag, hn::LoadU(TagOf<int8_t, decltype(kTag)>(),
                                                                           bytes + i * kLanes)));
            });
      }
    }
    dots.AddTo(c, b, kUnit);
  }
};

// Each lane holds a word of 8 weights, and yields them one after another. So the weights never change lanes:
// the left-hand side is put in their order instead, once.
struct Int4 {
  static constexpr int64_t kInAByte = 2;
  static constexpr int kInAWord = 8;
  static constexpr int64_t kBlock = kInAWord * kLanes;

  static void Arrange(const float* from, int64_t count, float* to) {
    if (count < kBlock) std::fill_n(to, kBlock, 0);
    Transpose(sizeof(float), from, {kInAWord, 1}, count / kInAWord, kInAWord, to, kLanes);
  }

  // The first `count` lanes, and then zeros.
  static HWY_INLINE Words LoadWords(const int8_t* from, int64_t count) {
#if FOOTHILL_HAS_VECTORS
    if (count == kLanes) return hn::BitCast(kWordTag, hn::LoadU(hn::ScalableTag<int8_t>(), from));
#endif
#if FOOTHILL_HAS_AVX512
    return hn::MaskedLoad(hn::FirstN(kWordTag, count), kWordTag, reinterpret_cast<const int32_t*>(from));
#else
    HWY_ALIGN int32_t words[kLanes] = {};
    std::memcpy(words, from, count * sizeof(int32_t));
    return hn::Load(kWordTag, words);
#endif
  }

  // One nibble of each word at `from`. With `has_more`, the bytes after those words may be read.
  static HWY_INLINE Floats Nibbles(const int8_t* from, int64_t count, int place,
                                   [[maybe_unused]] bool has_more) {
#if FOOTHILL_HAS_AVX512
    // A table, whose instruction ignores an index's higher bits. A load from a later byte saves a shift.
    HWY_ALIGN static constexpr float kValues[] = {0, 1, 2, 3, 4, 5, 6, 7, -8, -7, -6, -5, -4, -3, -2, -1};
    const int skipped = has_more ? place / 2 : 0;
    const Words words = hn::ShiftRightSame(LoadWords(from + skipped, count), 4 * place - 8 * skipped);
    return Floats{_mm512_permutexvar_ps(words.raw, hn::Load(kTag, kValues).raw)};
#else
    return hn::ConvertTo(kTag, hn::ShiftRight<28>(hn::ShiftLeftSame(LoadWords(from, count), 28 - 4 * place)));
#endif
  }

  template <int kRows>
  static HWY_NOINLINE HWY_FLATTEN void AddDots(const FloatRows a, const Columns<int8_t>& b, int64_t terms,
                                               const FloatRows c) {
    static_assert(Weights::kGrain == 4 * kInAWord);
    const auto grain_of_word = hn::IndicesFromVec(kTag, hn::ShiftRight<2>(hn::Iota(kWordTag, 0)));
    Dots<kRows> dots;
    const auto add = [&](uint64_t first, int64_t count, bool has_more) HWY_ATTR {
#pragma GCC unroll 4
      for (int column = 0; column < kTileColumns; ++column) {
        const int8_t* bytes = b.values[column] + first / kInAByte;
        PrefetchWeights(bytes);
        Floats scales =
            hn::TableLookupLanes(hn::LoadU(kTag, b.scales[column] + first / Weights::kGrain), grain_of_word);
        if (!has_more) scales = hn::IfThenElseZero(hn::FirstN(kTag, count), scales);
        AddGroup<kInAWord>(dots, column, a.From(0, first), scales,
                           [&](int place) HWY_ATTR { return Nibbles(bytes, count, place, has_more); });
      }
    };
    int64_t first = 0;
    for (; first + kBlock < terms; first += kBlock) add(first, kLanes, /*has_more=*/true);
    add(first, (terms - first) / kInAWord, /*has_more=*/false);
    dots.AddTo(c, b, kUnit);
  }
};

template <class Kind>
FloatRows Arranged(FloatRows a, int64_t rows, int64_t terms, float* room) {
  const FloatRows arranged = {room, RoundUp(terms, Kind::kBlock)};
  for (int64_t row = 0; row < rows; ++row) {
    for (int64_t first = 0; first < terms; first += Kind::kBlock)
      Kind::Arrange(a.Row(row) + first, std::min(Kind::kBlock, terms - first), arranged.Row(row) + first);
  }
  for (int64_t i = 0; i < rows * arranged.pitch; ++i) room[i] *= 1 / kUnit;
  return arranged;
}

// A row for each column, with a scale for each grain of its terms.
void ReadScales(const Weights& b, int64_t grains, int64_t columns, FloatRows to) {
  if (b.group == Weights::kGrain)
    return ReadFloats(b.scales->From(b.first_term / b.group, 0).Transposed(), columns, grains, to);
  for (int64_t grain = 0; grain < grains; ++grain) {
    const int64_t group = (b.first_term + grain * Weights::kGrain) / b.group;
    ReadFloats(b.scales->From(group, 0).Transposed(), columns, 1, to.From(0, grain));
  }
}

template <class Kind, int kRows>
void MultiplyRows(FloatRows a, const Weights& whole, int64_t terms, int64_t columns, FloatRows c) {
  constexpr int64_t kMostScales = 4096;
  HWY_ALIGN float scales[kMostScales + kLanes];  // A vector may start at any of them.
  HWY_ALIGN float room[kRows * kMostThinTerms];
  const FloatRows arranged = Arranged<Kind>(a, kRows, terms, room);
  const int64_t grains = terms / Weights::kGrain;
  const int64_t at_once = kMostScales / grains;
  for (int64_t first = 0; first < columns; first += at_once) {
    const Weights b = whole.From(0, first);
    const int64_t count = std::min(at_once, columns - first);
    ReadScales(b, grains, count, {scales, grains});
    const auto locate = [&](Columns<int8_t>& tile, int i, int64_t column) {
      tile.scales[i] = scales + column * grains;
      tile.values[i] =
          static_cast<const int8_t*>(b.values.data) + b.values.From(0, column).origin / Kind::kInAByte;
    };
    ForEachColumnTile<int8_t>(count, locate, [&](const Columns<int8_t>& tile, int64_t column) HWY_ATTR {
      Kind::template AddDots<kRows>(arranged, tile, terms, c.From(0, first + column));
    });
  }
}

void MultiplyAnyQuantised(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns,
                          FloatRows c) {
  ForEachRowTile(rows, [&](int64_t row, auto count) HWY_ATTR {
    const auto multiply =
        b.values.type == DType::kInt4 ? MultiplyRows<Int4, count()> : MultiplyRows<Int8, count()>;
    multiply(a.From(row, 0), b, terms, columns, c.From(row, 0));
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(MultiplyAnyQuantised);

void MultiplyThinQuantised(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns,
                           FloatRows c) {
  HWY_DYNAMIC_DISPATCH(MultiplyAnyQuantised)(a, b, rows, terms, columns, c);
}

}  // namespace foothill::cpu
#endif
