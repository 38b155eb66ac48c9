// What the thin products share: tiles of a few rows by a few columns. Include it after hwy/highway.h.
#if defined(FOOTHILL_CPU_DOTS_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_DOTS_INL_H_
#undef FOOTHILL_CPU_DOTS_INL_H_
#else
#define FOOTHILL_CPU_DOTS_INL_H_
#endif

#include "cpu/loops/vector_io-inl.h"
#include "cpu/matmul/matrix.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {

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

// Into the second-level cache, which can wait for more lines at once than the first.
constexpr uintptr_t kWeightsLead = 1024;
HWY_INLINE void PrefetchWeights(const void* next, uintptr_t lead = kWeightsLead) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(next) + lead), 0, 2);
}

// A tile's columns, each dense along the terms. They are `step` apart, each in its own quarter of the matrix,
// because the processor fetches four long streams faster than one, or than many short ones.
template <class T>
struct Columns {
  const T* values[kTileColumns];
  const float* scales[kTileColumns];  // If quantised: one for each grain.
  int64_t step;
  int64_t left;  // Columns from the first on. One past those repeats the matrix's last.
};

// Calls visit(tile, its first column) for each. `locate` fills in one column of a tile.
template <class T, class Locate, class Visit>
HWY_INLINE void ForEachColumnTile(int64_t columns, const Locate& locate, const Visit& visit) {
  Columns<T> b = {{}, {}, CeilDiv(columns, kTileColumns), columns};
  for (int64_t first = 0; first < b.step; ++first, --b.left) {
#pragma GCC unroll 4
    for (int i = 0; i < kTileColumns; ++i) locate(b, i, std::min(first + i * b.step, columns - 1));
    for (uintptr_t lead = 0; first == 0 && lead < kWeightsLead; lead += kCacheLine) {
      for (const T* values : b.values) PrefetchWeights(values, lead);
    }
    visit(b, first);
  }
}

// A tile's dot products, with vectors along the terms.
template <int kRows>
class Dots {
 public:
  HWY_INLINE Dots() {
    for (auto& row : sums_) std::fill_n(row, kTileColumns, hn::Zero(kTag));
  }

  HWY_INLINE void Add(int row, int column, Floats factors, Floats weights) {
    sums_[row][column] = hn::MulAdd(factors, weights, sums_[row][column]);
  }

  template <class T>
  HWY_INLINE void AddTo(const FloatRows& c, const Columns<T>& b, float unit = 1) const {
#pragma GCC unroll 4
    for (int row = 0; row < kRows; ++row) {
#pragma GCC unroll 4
      for (int i = 0; i < kTileColumns; ++i) {
        if (i * b.step < b.left)
          c.Row(row)[i * b.step] += unit * hn::GetLane(hn::SumOfLanes(kTag, sums_[row][i]));
      }
    }
  }

 private:
  Floats sums_[kRows][kTileColumns];
};

}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
