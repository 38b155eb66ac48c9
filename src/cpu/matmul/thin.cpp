#include "cpu/matmul/thin.h"

#include "cpu/device/simd.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/matmul/thin.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/matmul/dots-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

template <class T, int kRows>
HWY_NOINLINE HWY_FLATTEN void AddDots(const FloatRows a, const Columns<T>& b, int64_t terms,
                                      const FloatRows c) {
  Dots<kRows> dots;
  const auto add = [&](int64_t term, int64_t count) HWY_ATTR {
    Floats factors[kRows];
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) factors[row] = LoadFloats(kTag, a.Row(row) + term, 1, count);
#pragma GCC unroll 4
    for (int column = 0; column < kTileColumns; ++column) {
      const Floats weights = LoadFloats(kTag, b.values[column] + term, 1, count);
#pragma GCC unroll 4
      for (int row = 0; row < kRows; ++row) dots.Add(row, column, factors[row], weights);
    }
  };
  constexpr int64_t kStep = kCacheLine / sizeof(T);
  int64_t term = 0;
  for (; term + kStep <= terms; term += kStep) {
#pragma GCC unroll 4
    for (const T* values : b.values) PrefetchWeights(values + term);
#pragma GCC unroll 4
    for (int64_t i = 0; i < kStep; i += kLanes) add(term + i, kLanes);
  }
  for (; term < terms; term += kLanes) add(term, std::min(kLanes, terms - term));
  dots.AddTo(c, b);
}

template <class T>
void MultiplyAlongTerms(FloatRows a, const Matrix& b, int64_t rows, int64_t terms, int64_t columns,
                        FloatRows c) {
  const auto locate = [&](Columns<T>& tile, int i, int64_t column) {
    tile.values[i] = b.From(0, column).First<T>();
  };
  ForEachColumnTile<T>(columns, locate, [&](const Columns<T>& tile, int64_t first) HWY_ATTR {
    ForEachRowTile(rows, [&](int64_t row, auto count) HWY_ATTR {
      AddDots<T, count()>(a.From(row, 0), tile, terms, c.From(row, first));
    });
  });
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
  const bool splits_bytes =
      b.values.type == DType::kInt4 && (b.values.origin | b.values.column_stride) % 2 != 0;
  return b.values.row_stride == 1 && !b.offsets && !splits_bytes && terms % Weights::kGrain == 0;
}

void MultiplyThin(FloatRows a, const Weights& b, int64_t rows, int64_t terms, int64_t columns, FloatRows c) {
  if (b.scales) return MultiplyThinQuantised(a, b, rows, terms, columns, c);
  HWY_DYNAMIC_DISPATCH(MultiplyAnyThin)(a, b, rows, terms, columns, c);
}

}  // namespace foothill::cpu
#endif
