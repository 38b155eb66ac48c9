#include "cpu/matmul/thin.h"

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/thin.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/matmul/nibbles-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

constexpr hn::ScalableTag<float> kTag;
constexpr int64_t kLanes = hn::MaxLanes(kTag);
using Floats = hn::Vec<decltype(kTag)>;

// A tile's sums take twelve registers.
constexpr int kTileRows = 3;
constexpr int kTileColumns = 4;

// Calls visit(first row, count as a constant) for each tile of rows.
template <class Visit>
HWY_INLINE void ForEachRowTile(int64_t rows, const Visit& visit) {
  int64_t row = 0;
  for (; row + kTileRows <= rows; row += kTileRows) visit(row, std::integral_constant<int, kTileRows>());
  if (rows - row == 2) visit(row, std::integral_constant<int, 2>());
  if (rows - row == 1) visit(row, std::integral_constant<int, 1>());
}

// Bytes ahead of where a stream of weights is read.
constexpr int64_t kLead = 768;

// A tile's columns, each dense along the terms. They are `step` apart, each in its own quarter of the matrix,
// because the processor fetches four long streams faster than one, or than many short ones.
template <class T>
struct Columns {
  const T* values[kTileColumns];
  const float* scales[kTileColumns];  // For INT8: one for each grain.
  int64_t step;
  int64_t left;  // Columns from the first on. One past those repeats the matrix's last.
};

HWY_INLINE Floats LoadWeights(const int8_t* from, int64_t /*count*/) {
  const auto bytes = hn::LoadU(hn::Rebind<int8_t, decltype(kTag)>(), from);
  return hn::ConvertTo(kTag, hn::PromoteTo(hn::RebindToSigned<decltype(kTag)>(), bytes));
}

template <class T>
HWY_INLINE Floats LoadWeights(const T* from, int64_t count) {
  return LoadFloats(kTag, from, 1, count);
}

// Dot products, with vectors along the terms.
template <class T, int kRows>
HWY_NOINLINE void AddDots(const FloatRows a, const Columns<T>& b, int64_t terms, const FloatRows c) {
  constexpr bool kIsQuantised = std::is_same_v<T, int8_t>;
  Floats sums[kRows][kTileColumns];
  for (auto& row : sums) std::fill_n(row, kTileColumns, hn::Zero(kTag));
  const auto add = [&](int64_t term, int64_t count, [[maybe_unused]] int64_t grain) HWY_ATTR {
    Floats factors[kRows];
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) factors[row] = LoadFloats(kTag, a.Row(row) + term, 1, count);
#pragma GCC unroll 4
    for (int column = 0; column < kTileColumns; ++column) {
      Floats weights = LoadWeights(b.values[column] + term, count);
      if constexpr (kIsQuantised) weights = hn::Mul(weights, hn::Set(kTag, b.scales[column][grain]));
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row)
        sums[row][column] = hn::MulAdd(factors[row], weights, sums[row][column]);
    }
  };
  constexpr int64_t kStep = kIsQuantised ? Weights::kGrain : kCacheLine / sizeof(T);
  int64_t term = 0;
  for (int64_t step = 0; term + kStep <= terms; term += kStep, ++step) {
#pragma GCC unroll 4
    for (const T* values : b.values) PrefetchAhead(values + term, kLead);
#pragma GCC unroll 4
    for (int64_t i = 0; i < kStep; i += kLanes) add(term + i, kLanes, step);
  }
  if constexpr (!kIsQuantised) {
    for (; term < terms; term += kLanes) add(term, std::min(kLanes, terms - term), 0);
  }
#pragma GCC unroll 4
  for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
    for (int i = 0; i < kTileColumns; ++i) {
      if (i * b.step < b.left) c.Row(row)[i * b.step] += hn::GetLane(hn::SumOfLanes(kTag, sums[row][i]));
    }
  }
}

// `locate` fills in one column of a tile.
template <class T, class Locate>
HWY_INLINE void AddAllDots(FloatRows a, int64_t rows, int64_t terms, int64_t columns, FloatRows c,
                           const Locate& locate) {
  Columns<T> b = {{}, {}, CeilDiv(columns, kTileColumns), columns};
  for (int64_t first = 0; first < b.step; ++first, --b.left) {
#pragma GCC unroll 4
    for (int i = 0; i < kTileColumns; ++i) locate(b, i, std::min(first + i * b.step, columns - 1));
    ForEachRowTile(rows, [&](int64_t row, auto count)
                             HWY_ATTR { AddDots<T, count()>(a.From(row, 0), b, terms, c.From(row, first)); });
  }
}

template <class T>
void MultiplyAlongTerms(FloatRows a, const Matrix& b, int64_t rows, int64_t terms, int64_t columns,
                        FloatRows c) {
  AddAllDots<T>(a, rows, terms, columns, c, [&](Columns<T>& tile, int i, int64_t column) {
    tile.values[i] = b.From(0, column).First<T>();
  });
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

void MultiplyQuantised(FloatRows a, const Weights& whole, int64_t rows, int64_t terms, int64_t columns,
                       FloatRows c) {
  constexpr int64_t kMostScales = 4096;
  const int64_t grains = terms / Weights::kGrain;
  const int64_t at_once = kMostScales / grains;
  HWY_ALIGN float scales[kMostScales];
  HWY_ALIGN int8_t unpacked[kTileColumns][kMostThinTerms];
  const bool is_packed = whole.values.type == DType::kInt4;
  for (int64_t first = 0; first < columns; first += at_once) {
    const Weights b = whole.From(0, first);
    const int64_t count = std::min(at_once, columns - first);
    ReadScales(b, grains, count, {scales, grains});
    const auto locate = [&](Columns<int8_t>& tile, int i, int64_t column) HWY_ATTR {
      const Matrix values = b.values.From(0, column);
      tile.scales[i] = scales + column * grains;
      tile.values[i] = is_packed ? unpacked[i] : values.First<int8_t>();
      if (!is_packed) return;
      for (int64_t byte = 0; byte < terms / 2; byte += kCacheLine)
        PrefetchAhead(values.data, values.origin / 2 + kLead + byte);
      UnpackNibbles(static_cast<const uint8_t*>(values.data), values.origin, 1, terms, unpacked[i]);
    };
    AddAllDots<int8_t>(a, rows, terms, count, c.From(0, first), locate);
  }
}

constexpr int64_t kRowsAtOnce = 8;

// Sums of scaled rows of `b`, with vectors across the columns. Each vector has `lanes` in use.
template <class T, int kRows, int kVectors>
HWY_INLINE void AddScaledRows(const FloatRows a, const Matrix b, int64_t terms, int64_t lanes,
                              const FloatRows c) {
  Floats sums[kRows][kVectors];
#pragma GCC unroll 4
  for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) sums[row][v] = LoadFloats(kTag, c.Row(row) + v * kLanes, 1, lanes);
  }
  for (int64_t term = 0; term < terms; ++term) {
    // The same columns of the rows that come next.
    for (int64_t i = 0; i < kVectors * kLanes; i += kCacheLine / sizeof(T))
      PrefetchAhead(b.From(term, i).First<T>(), kRowsAtOnce * b.row_stride * int64_t{sizeof(T)});
    Floats factors[kRows];
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) factors[row] = hn::Set(kTag, a.Row(row)[term]);
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) {
      const Floats weights = LoadFloats(kTag, b.From(term, 0).First<const T>() + v * kLanes, 1, lanes);
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) sums[row][v] = hn::MulAdd(factors[row], weights, sums[row][v]);
    }
  }
#pragma GCC unroll 4
  for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
    for (int v = 0; v < kVectors; ++v) StoreFloats(sums[row][v], kTag, c.Row(row) + v * kLanes, 1, lanes);
  }
}

template <class T, int kRows>
HWY_NOINLINE void AddAllScaledRows(FloatRows a, const Matrix& b, int64_t terms, int64_t columns,
                                   FloatRows c) {
  int64_t j = 0;
  for (; j + kTileColumns * kLanes <= columns; j += kTileColumns * kLanes)
    AddScaledRows<T, kRows, kTileColumns>(a, b.From(0, j), terms, kLanes, c.From(0, j));
  for (; j < columns; j += kLanes)
    AddScaledRows<T, kRows, 1>(a, b.From(0, j), terms, std::min(kLanes, columns - j), c.From(0, j));
}

// The processor follows only so many long rows at once. Short ones stay in the cache between tiles.
template <class T>
void MultiplyAcrossColumns(FloatRows a, const Matrix& b, int64_t rows, int64_t terms, int64_t columns,
                           FloatRows c) {
  const int64_t at_once = columns > 128 ? kRowsAtOnce : 64;
  for (int64_t term = 0; term < terms; term += at_once) {
    ForEachRowTile(rows, [&](int64_t row, auto count) HWY_ATTR {
      AddAllScaledRows<T, count()>(a.From(row, term), b.From(term, 0), std::min(at_once, terms - term),
                                   columns, c.From(row, 0));
    });
  }
}

void MultiplyAnyThin(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns,
                     FloatRows c) {
  if (b.scales) return MultiplyQuantised(a, b, rows, terms, columns, c);
  VisitTypeIn<float, Float16, BFloat16>(b.values.type, [&]<class T>(T /*zero*/) {
    (b.values.row_stride == 1 ? MultiplyAlongTerms<T> : MultiplyAcrossColumns<T>)(a, b.values, rows, terms,
                                                                                  columns, c);
  });
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(MultiplyAnyThin);

bool CanMultiplyThin(const Weights& b, int64_t terms) {
  if (!b.scales) return b.values.row_stride == 1 || b.values.column_stride == 1;
  return b.values.row_stride == 1 && !b.offsets && terms % Weights::kGrain == 0;
}

void MultiplyThin(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns, FloatRows c) {
  HWY_DYNAMIC_DISPATCH(MultiplyAnyThin)(a, b, rows, terms, columns, c);
}

}  // namespace foothill::cpu
#endif
