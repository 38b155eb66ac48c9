#include "cpu/matmul/matrix.h"

#include "core/convert.h"
#include "cpu/device/simd.h"
#include "cpu/loops/copy.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/matrix.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/matmul/nibbles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<float> kTag;
constexpr int64_t kLanes = hn::MaxLanes(kTag);

// A block that is turned on its way. It leaves most of the first-level cache to its destination.
constexpr int64_t kTurnedRuns = 16;
constexpr int64_t kRunLength = 256;

struct Nibble {};

// The last vector overlaps the one before, and a short run takes narrower ones.
template <class D, class T>
HWY_INLINE void ReadDenseRun(D d, const T* HWY_RESTRICT from, int64_t count, float* HWY_RESTRICT to) {
  constexpr int64_t kStep = hn::MaxLanes(D());
  if (count >= kStep) {
    for (int64_t i = 0; i + kStep < count; i += kStep) hn::StoreU(LoadFloats(d, from + i), d, to + i);
    hn::StoreU(LoadFloats(d, from + count - kStep), d, to + count - kStep);
  } else if constexpr (kStep > 4) {
    ReadDenseRun(hn::Half<D>(), from, count, to);
  } else {
    for (int64_t i = 0; i < count; ++i) to[i] = Convert<float>(from[i]);
  }
}

template <class T>
HWY_INLINE void ReadRun(const T* HWY_RESTRICT from, int64_t stride, int64_t count, float* HWY_RESTRICT to) {
  int64_t i = 0;
  if constexpr (std::is_same_v<T, int8_t>) {
    for (const int64_t dense = stride == 1 ? count : 0; i < dense; ++i) to[i] = from[i];
  } else {
    if (stride == 1) return ReadDenseRun(kTag, from, count, to);
    // As for a convolution's usual stride. Known to the compiler, it becomes shuffles.
    for (const int64_t halved = stride == 2 ? count : 0; i < halved; ++i) to[i] = Convert<float>(from[2 * i]);
  }
  for (; i < count; ++i) to[i] = Convert<float>(from[i * stride]);
}

template <class T>
HWY_NOINLINE void ReadRows(const Matrix from, int64_t rows, int64_t columns, FloatRows to) {
  // The rows may be too short and too far apart for the processor to foresee.
  constexpr int64_t kLead = 8;
  const int64_t fetched = from.column_stride == 1 && rows > 2 * kLead ? std::min(columns, kRunLength) : 0;
  for (int64_t row = 0; row < rows; ++row) {
    const Matrix run = from.From(row, 0);
    if constexpr (std::is_same_v<T, Nibble>) {
      int8_t unpacked[kRunLength];
      for (int64_t i = 0; i < columns; i += kRunLength) {
        const int64_t count = std::min(kRunLength, columns - i);
        UnpackNibbles(static_cast<const uint8_t*>(run.data), run.From(0, i).origin, run.column_stride, count,
                      unpacked);
        ReadRun(unpacked, 1, count, to.Row(row) + i);
      }
    } else {
      constexpr int64_t kWidth = sizeof(T);
      for (int64_t byte = 0; byte < fetched * kWidth; byte += kCacheLine)
        PrefetchAhead(run.First<T>(), kLead * from.row_stride * kWidth + byte);
      ReadRun(run.First<const T>(), run.column_stride, columns, to.Row(row));
    }
  }
}

void ReadAnyFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to) {
  const auto read_rows = from.type == DType::kFloat      ? ReadRows<float>
                         : from.type == DType::kFloat16  ? ReadRows<Float16>
                         : from.type == DType::kBFloat16 ? ReadRows<BFloat16>
                         : from.type == DType::kInt8     ? ReadRows<int8_t>
                                                         : ReadRows<Nibble>;
  if (from.column_stride == 1 && from.row_stride == columns && to.pitch == columns)
    return read_rows(from, 1, rows * columns, to);
  if (from.column_stride == 1 || from.row_stride != 1 || rows < 4) return read_rows(from, rows, columns, to);
  if (from.type == DType::kFloat)
    return Transpose(sizeof(float), from.First<float>(), {from.column_stride, 1}, columns, rows, to.first,
                     to.pitch);
  HWY_ALIGN float turned[kTurnedRuns * kRunLength];
  for (int64_t row = 0; row < rows; row += kRunLength) {
    const int64_t length = std::min(kRunLength, rows - row);
    for (int64_t column = 0; column < columns; column += kTurnedRuns) {
      const int64_t runs = std::min(kTurnedRuns, columns - column);
      read_rows(from.From(row, column).Transposed(), runs, length, {turned, kRunLength});
      Transpose(sizeof(float), turned, {kRunLength, 1}, runs, length, to.Row(row) + column, to.pitch);
    }
  }
}

void AddAnyFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to) {
  HWY_ALIGN float terms[kRunLength];
  for (int64_t column = 0; column < columns; column += kRunLength) {
    const int64_t count = std::min(kRunLength, columns - column);
    for (int64_t row = 0; row < rows; ++row) {
      const Matrix run = from.From(row, column);
      if (run.column_stride == 0) {
        ReadAnyFloats(run, 1, 1, {terms, 1});
        std::fill_n(terms + 1, count - 1, float{terms[0]});
      } else if (row == 0 || from.row_stride != 0) {
        ReadAnyFloats(run, 1, count, {terms, count});
      }
      float* sums = to.Row(row) + column;
      for (int64_t i = 0; i < count; ++i) sums[i] += terms[i];
    }
  }
}

// A row of factors for each group that a panel's terms are in, padded with zeros.
class GroupFactors {
 public:
  GroupFactors(const Weights& weights, const std::optional<Matrix>& factors, int64_t terms, int64_t columns)
      : weights_(weights), first_group_(weights.first_term / weights.group) {
    const int64_t groups = (weights.first_term + terms - 1) / weights.group - first_group_ + 1;
    std::fill_n(rows_, groups * kMostWeightColumns, 0);
    if (factors) ReadAnyFloats(factors->From(first_group_, 0), groups, columns, {rows_, kMostWeightColumns});
  }

  const float* Of(int64_t term) const {
    return rows_ + ((weights_.first_term + term) / weights_.group - first_group_) * kMostWeightColumns;
  }

 private:
  HWY_ALIGN float rows_[kMostPanelTerms / Weights::kGrain * kMostWeightColumns];
  const Weights& weights_;
  int64_t first_group_;
};

// Weights that are dense along their terms are turned while they are still packed, a word at a time.
template <int kBits>
bool ReadByWords(const Matrix& from, int64_t terms, int64_t columns, const GroupFactors& scales,
                 FloatRows to) {
  constexpr int kInAWord = 32 / kBits;
  if (from.row_stride != 1 || (from.origin | from.column_stride) % kInAWord != 0 ||
      terms % Weights::kGrain != 0)
    return false;
  HWY_ALIGN int32_t words[kMostPanelTerms / kInAWord * kMostWeightColumns];
  if (columns < to.pitch) std::fill_n(words, terms / kInAWord * to.pitch, 0);
  Transpose(sizeof(int32_t), static_cast<const int8_t*>(from.data) + from.origin * kBits / 8,
            {from.column_stride / kInAWord, 1}, columns, terms / kInAWord, words, to.pitch);
  for (int64_t grain = 0; grain < terms; grain += Weights::kGrain) {
    const float* factors = scales.Of(grain);
    for (int64_t term = grain; term < grain + Weights::kGrain; term += kInAWord) {
      for (int64_t i = 0; i < columns; i += kLanes) {
        const auto packed = hn::Load(hn::ScalableTag<int32_t>(), words + term / kInAWord * to.pitch + i);
        const auto scale = hn::Load(kTag, factors + i);
#pragma GCC unroll 8
        for (int place = 0; place < kInAWord; ++place) {
          const auto values = hn::ShiftRight<32 - kBits>(hn::ShiftLeftSame(packed, 32 - kBits * (place + 1)));
          hn::StoreU(hn::Mul(hn::ConvertTo(kTag, values), scale), kTag, to.Row(term + place) + i);
        }
      }
    }
  }
  return true;
}

void ReadAnyWeights(const Weights& from, int64_t terms, int64_t columns, FloatRows to) {
  if (!from.scales) return ReadAnyFloats(from.values, terms, columns, to);
  const GroupFactors scales(from, from.scales, terms, columns);
  const auto read_by_words = from.values.type == DType::kInt4 ? ReadByWords<4> : ReadByWords<8>;
  if (!from.offsets && read_by_words(from.values, terms, columns, scales, to)) return;
  ReadAnyFloats(from.values, terms, columns, to);
  const GroupFactors offsets(from, from.offsets, terms, columns);
  for (int64_t grain = 0; grain < terms; grain += Weights::kGrain) {
    for (int64_t i = 0; i < columns; i += kLanes) {
      const auto scale = hn::Load(kTag, scales.Of(grain) + i);
      const auto offset = hn::Load(kTag, offsets.Of(grain) + i);
      for (float* at = to.Row(grain) + i; at < to.Row(std::min(terms, grain + Weights::kGrain));
           at += to.pitch)
        hn::StoreU(hn::Mul(hn::Add(hn::LoadU(kTag, at), offset), scale), kTag, at);
    }
  }
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(AddAnyFloats);
HWY_EXPORT(ReadAnyFloats);
HWY_EXPORT(ReadAnyWeights);

void ReadFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to) {
  HWY_DYNAMIC_DISPATCH(ReadAnyFloats)(from, rows, columns, to);
}

void WriteFloats(FloatRows from, int64_t rows, int64_t columns, const Matrix& to) {
  const CopyRun copy(DType::kFloat, to.type);
  const auto at = [&](int64_t row, int64_t column) {
    return static_cast<std::byte*>(to.data) + to.From(row, column).origin * copy.to_width();
  };
  if (to.column_stride != 1 && to.row_stride == 1 && rows >= 4) {
    for (int64_t column = 0; column < columns; ++column)
      copy(from.first + column, from.pitch, at(0, column), 1, rows);
  } else {
    for (int64_t row = 0; row < rows; ++row) copy(from.Row(row), 1, at(row, 0), to.column_stride, columns);
  }
}

void AddFloats(const Matrix& from, int64_t rows, int64_t columns, FloatRows to) {
  HWY_DYNAMIC_DISPATCH(AddAnyFloats)(from, rows, columns, to);
}

void ReadWeights(const Weights& from, int64_t terms, int64_t columns, FloatRows to) {
  HWY_DYNAMIC_DISPATCH(ReadAnyWeights)(from, terms, columns, to);
}

}  // namespace foothill::cpu
#endif
