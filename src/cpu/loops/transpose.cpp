#include "cpu/device/simd.h"
#include "cpu/loops/copy.h"
#include "cpu/loops/independent.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/loops/transpose.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/loops/riffle-inl.h"
#include "cpu/loops/vector_io-inl.h"

HWY_BEFORE_NAMESPACE();
namespace foothill::cpu::HWY_NAMESPACE {
namespace {

// Some rows and columns of the source, and where they go.
template <size_t kWidth>
struct Turn {
  Turn Part(int64_t row, int64_t column, int64_t height, int64_t width) const {
    return {from + row * row_stride + column * column_stride,
            row_stride,
            column_stride,
            height,
            width,
            to + column * pitch + row,
            pitch};
  }

  const Element<kWidth>* from;
  int64_t row_stride;
  int64_t column_stride;
  int64_t rows;
  int64_t columns;
  Element<kWidth>* to;
  int64_t pitch;
};

template <size_t kWidth>
void ByElements(const Turn<kWidth> turn) {
  for (int64_t row = 0; row < turn.rows; ++row) {
    for (int64_t column = 0; column < turn.columns; ++column)
      turn.to[column * turn.pitch + row] = turn.from[row * turn.row_stride + column * turn.column_stride];
  }
}

#if FOOTHILL_HAS_VECTORS
// As many rows as a vector has lanes, shuffled perfectly log2(lanes) times.
template <class D, class T>
HWY_INLINE void TransposeSquare(D d, const T* from, int64_t from_pitch, T* to, int64_t to_pitch) {
  constexpr int kSide = hn::MaxLanes(D());
  hn::Vec<D> rows[kSide];
  hn::Vec<D> shuffled[kSide];
  for (int row = 0; row < kSide; ++row) rows[row] = hn::LoadU(d, from + row * from_pitch);
#pragma GCC unroll 4
  for (int span = 1; span < kSide; span *= 2) {
#pragma GCC unroll 8
    for (int row = 0; row < kSide; row += 2) {
      shuffled[row] = rows[row / 2];
      shuffled[row + 1] = rows[(row + kSide) / 2];
      if constexpr (sizeof(hn::Vec<D>) == 16) {
        shuffled[row] = hn::InterleaveLower(d, rows[row / 2], shuffled[row + 1]);
        shuffled[row + 1] = hn::InterleaveUpper(d, rows[row / 2], shuffled[row + 1]);
      } else {
        Riffle(shuffled[row], shuffled[row + 1]);
      }
    }
    for (int row = 0; row < kSide; ++row) rows[row] = shuffled[row];
  }
  for (int row = 0; row < kSide; ++row) hn::StoreU(rows[row], d, to + row * to_pitch);
}

// With vectors of kBytes. The last square of a ragged side overlaps the one before.
template <size_t kWidth, size_t kBytes>
HWY_NOINLINE void BySquares(const Turn<kWidth> turn) {
  using T = hwy::UnsignedFromSize<kWidth>;
  constexpr int64_t kSide = kBytes / kWidth;
  constexpr int64_t kLead = 16;
  for (int64_t row = 0; row < turn.rows; row += kSide) {
    for (int64_t column = 0; column < turn.columns; column += kSide) {
      const Turn<kWidth> square =
          turn.Part(std::min(row, turn.rows - kSide), std::min(column, turn.columns - kSide), kSide, kSide);
      // The rows are too short and too far apart for the processor to foresee.
      if (column % (kCacheLine / kWidth) == 0 && row + kLead < turn.rows) {
        for (int64_t ahead = kLead; ahead < kLead + kSide; ++ahead)
          PrefetchAhead(square.from, ahead * turn.row_stride * int64_t{kWidth});
      }
      TransposeSquare(hn::FixedTag<T, kSide>(), reinterpret_cast<const T*>(square.from), turn.row_stride,
                      reinterpret_cast<T*>(square.to), turn.pitch);
    }
  }
}

// Pairs and triples that follow each other are parted or joined, in loops that the compiler vectorises.
template <size_t kWidth, int kCount>
HWY_NOINLINE bool ByGroups(const Turn<kWidth> turn) {
  using T [[gnu::may_alias, gnu::aligned(1)]] = hwy::UnsignedFromSize<kWidth>;
  const T* HWY_RESTRICT from = reinterpret_cast<const T*>(turn.from);
  T* HWY_RESTRICT to = reinterpret_cast<T*>(turn.to);
  if (turn.columns == kCount && turn.row_stride == kCount) {
    FOOTHILL_INDEPENDENT_ITERATIONS
    for (int64_t row = 0; row < turn.rows; ++row) {
      for (int column = 0; column < kCount; ++column)
        to[column * turn.pitch + row] = from[row * kCount + column];
    }
    return true;
  }
  if (turn.rows != kCount || turn.pitch != kCount) return false;
  FOOTHILL_INDEPENDENT_ITERATIONS
  for (int64_t column = 0; column < turn.columns; ++column) {
    for (int row = 0; row < kCount; ++row) to[column * kCount + row] = from[row * turn.row_stride + column];
  }
  return true;
}
#endif

template <size_t kWidth>
void TransposeAs(const void* from, std::array<int64_t, 2> strides, int64_t rows, int64_t columns, void* to,
                 int64_t pitch) {
  const Turn<kWidth> turn = {static_cast<const Element<kWidth>*>(from), strides[0], strides[1], rows, columns,
                             static_cast<Element<kWidth>*>(to),         pitch};
#if FOOTHILL_HAS_VECTORS
  if constexpr (kWidth < 16) {
    const int64_t side_bytes = turn.column_stride == 1 ? std::min(rows, columns) * kWidth : 0;
    if constexpr (FOOTHILL_HAS_AVX512 && kWidth >= 4) {
      if (side_bytes >= 64) return BySquares<kWidth, 64>(turn);
    }
    if (side_bytes == 2 * kWidth && ByGroups<kWidth, 2>(turn)) return;
    if (side_bytes == 3 * kWidth && ByGroups<kWidth, 3>(turn)) return;
    if (side_bytes >= 16) return BySquares<kWidth, 16>(turn);
  }
#endif
  ByElements(turn);
}

auto TransposeFor(int64_t width) {
  return width == 1   ? TransposeAs<1>
         : width == 2 ? TransposeAs<2>
         : width == 4 ? TransposeAs<4>
         : width == 8 ? TransposeAs<8>
                      : TransposeAs<16>;
}

}  // namespace
}  // namespace foothill::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace foothill::cpu {

HWY_EXPORT(TransposeFor);

void Transpose(int64_t width, const void* from, std::array<int64_t, 2> strides, int64_t rows, int64_t columns,
               void* to, int64_t pitch) {
  HWY_DYNAMIC_DISPATCH(TransposeFor)(width)(from, strides, rows, columns, to, pitch);
}

}  // namespace foothill::cpu
#endif
