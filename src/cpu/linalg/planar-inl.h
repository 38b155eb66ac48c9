// Working copies of matrices: row-major, with rows of whole aligned vectors, and with a complex row's real
// parts apart from its imaginary ones, so that complex arithmetic needs no shuffles.

#if defined(FOOTHILL_CPU_SVD_PLANAR_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FOOTHILL_CPU_SVD_PLANAR_INL_H_
#undef FOOTHILL_CPU_SVD_PLANAR_INL_H_
#else
#define FOOTHILL_CPU_SVD_PLANAR_INL_H_
#endif

#include <algorithm>
#include <utility>

#include "cpu/linalg/lanes-inl.h"
#include "cpu/linalg/problem.h"

HWY_BEFORE_NAMESPACE();

namespace foothill::cpu::svd::HWY_NAMESPACE {

// kLanes<T> elements in registers.
template <class T>
using Pack = NumberLike<T, Vector<T>>;

// Kernels take this many rows, or this many reflectors, at once.
inline constexpr int64_t kBlock = 4;

// The start of the pack that holds element j.
template <class T>
constexpr int64_t PackStart(int64_t j) {
  return j & -kLanes<T>;
}

template <class T>
HWY_INLINE Pack<T> Splat(T x) {
  if constexpr (kIsComplex<T>) {
    return {hn::Set(Tag<T>(), x.re), hn::Set(Tag<T>(), x.im)};
  } else {
    return hn::Set(Tag<T>(), x);
  }
}

template <class T>
HWY_INLINE T FirstLane(Pack<T> pack) {
  if constexpr (kIsComplex<T>) {
    return {hn::GetLane(pack.re), hn::GetLane(pack.im)};
  } else {
    return hn::GetLane(pack);
  }
}

// The sum of the lanes, in every lane.
template <class T>
HWY_INLINE Pack<T> Total(Pack<T> pack) {
  if constexpr (kIsComplex<T>) {
    return {hn::SumOfLanes(Tag<T>(), pack.re), hn::SumOfLanes(Tag<T>(), pack.im)};
  } else {
    return hn::SumOfLanes(Tag<T>(), pack);
  }
}

template <class T>
struct Row {
  HWY_INLINE T Get(int64_t j) const {
    if constexpr (kIsComplex<T>) {
      return {parts[j], parts[width + j]};
    } else {
      return parts[j];
    }
  }

  HWY_INLINE void Set(int64_t j, T x) const {
    if constexpr (kIsComplex<T>) {
      parts[j] = x.re;
      parts[width + j] = x.im;
    } else {
      parts[j] = x;
    }
  }

  HWY_INLINE Pack<T> Load(int64_t j) const {
    if constexpr (kIsComplex<T>) {
      return {hn::Load(Tag<T>(), parts + j), hn::Load(Tag<T>(), parts + width + j)};
    } else {
      return hn::Load(Tag<T>(), parts + j);
    }
  }

  HWY_INLINE void Store(int64_t j, Pack<T> pack) const {
    if constexpr (kIsComplex<T>) {
      hn::Store(pack.re, Tag<T>(), parts + j);
      hn::Store(pack.im, Tag<T>(), parts + width + j);
    } else {
      hn::Store(pack, Tag<T>(), parts + j);
    }
  }

  HWY_INLINE void Prefetch(int64_t j) const {
    for (int part = 0; part < kPartsOf<T>; ++part) __builtin_prefetch(parts + part * width + j);
  }

  void Clear() const { std::fill_n(parts, kPartsOf<T> * width, LaneOf<T>{0}); }

  LaneOf<T>* parts;
  int64_t width;
};

template <class T>
struct Planar {
  // Both sizes are rounded up: the rows to whole blocks, the columns to whole blocks and packs.
  static Planar Take(Scratch& scratch, int64_t rows, int64_t columns) {
    const int64_t width = RoundUp(columns, std::max(kLanes<T>, kBlock));
    constexpr int64_t kLine = 64 / sizeof(LaneOf<T>);
    const int64_t dense = kPartsOf<T> * width;
    const int64_t stride = dense < 8 * kLine ? dense : OddLines<LaneOf<T>>(dense);
    return {scratch.Take<LaneOf<T>>(RoundUp(rows, kBlock), stride), width, stride};
  }

  HWY_INLINE Row<T> operator[](int64_t i) const { return {parts + i * stride, width}; }
  Planar From(int64_t i) const { return {parts + i * stride, width, stride}; }
  void Clear(int64_t begin, int64_t end) const {
    std::fill(parts + begin * stride, parts + end * stride, LaneOf<T>{0});
  }

  LaneOf<T>* parts;
  int64_t width;
  int64_t stride;
};

// A matrix to be read, and what to do to its elements on the way. S is T or its real type.
template <class S>
struct Source {
  Source From(int64_t i, int64_t j) const { return {matrix.From(i, j), factor, conjugate}; }
  Source Transposed() const { return {matrix.Transposed(), factor, conjugate}; }

  Matrix<S> matrix;
  LaneOf<S> factor = 1;
  bool conjugate = false;
};

template <class S, class T>
HWY_INLINE void ImportRun(const Source<S>& from, int64_t i, int64_t begin, int64_t end, const Row<T> to) {
  int64_t j = begin;
  if constexpr (!kIsComplex<S>) {
    for (; from.matrix.column_stride == 1 && j + kLanes<T> <= end; j += kLanes<T>) {
      hn::Store(hn::LoadU(Tag<T>(), &from.matrix(i, j)) * Splat(from.factor), Tag<T>(), to.parts + j);
    }
  }
#pragma GCC unroll 4
  for (; j < end; ++j) {
    const S element = Scaled(from.matrix(i, j), from.factor);
    if constexpr (kIsComplex<S>) {
      to.Set(j, from.conjugate ? Conj(element) : element);
    } else {
      to.parts[j] = element;
    }
  }
}

// Copies into the corner of `to`, and clears the rest of those rows and of their last block.
template <class S, class T>
HWY_NOINLINE void Import(const Source<S> from, int64_t rows, int64_t columns, const Planar<T> to) {
  // Tiles keep the lines of a transposed source in the cache.
  constexpr int64_t kTileRows = 16;
  constexpr int64_t kTileColumns = 128;
  for (int64_t top = 0; top < rows; top += kTileRows) {
    const int64_t bottom = std::min(rows, top + kTileRows);
    if (columns < to.width || kIsComplex<S> != kIsComplex<T>) to.Clear(top, bottom);
    for (int64_t left = 0; left < columns; left += kTileColumns) {
      for (int64_t i = top; i < bottom; ++i)
        ImportRun(from, i, left, std::min(columns, left + kTileColumns), to[i]);
    }
  }
  to.Clear(rows, RoundUp(rows, kBlock));
}

// Copies the corner of `from`.
template <class T>
HWY_NOINLINE void Export(const Planar<T> from, int64_t rows, int64_t columns, const Matrix<T> to) {
  for (int64_t i = 0; i < rows; ++i) {
    int64_t j = 0;
    if constexpr (!kIsComplex<T>) {
      for (; to.column_stride == 1 && j + kLanes<T> <= columns; j += kLanes<T>)
        hn::StoreU(from[i].Load(j), Tag<T>(), &to(i, j));
    }
    for (; j < columns; ++j) to(i, j) = from[i].Get(j);
  }
}

template <class T>
HWY_NOINLINE void Fill(const Matrix<T> matrix, int64_t rows, int64_t columns, T value) {
  for (int64_t i = 0; i < rows; ++i) {
    if (matrix.column_stride == 1) {
      std::fill_n(&matrix(i, 0), columns, value);
    } else {
      for (int64_t j = 0; j < columns; ++j) matrix(i, j) = value;
    }
  }
}

// The greatest Binade among the parts of a matrix.
template <class T>
HWY_NOINLINE LaneOf<T> LargestBinade(Matrix<T> matrix, int64_t rows, int64_t columns) {
  using Real = LaneOf<T>;
  if (std::abs(matrix.row_stride) == 1) {
    matrix = matrix.Transposed();
    std::swap(rows, columns);
  }
  if (matrix.row_stride == columns * matrix.column_stride) columns *= std::exchange(rows, 1);
  const int64_t packed = matrix.column_stride == 1 ? PackStart<T>(columns) : 0;
  Vector<T> in_packs = Splat(Real{0});
  Real in_rest = 0;
  for (int64_t i = 0; i < rows; ++i) {
    const auto* parts = reinterpret_cast<const Real*>(&matrix(i, 0));
    for (int64_t j = 0; j < packed * kPartsOf<T>; j += kLanes<T>) {
      in_packs = hn::Max(in_packs, VectorLanes<Real>::BinadeOf(hn::LoadU(Tag<T>(), parts + j)));
    }
    for (int64_t j = packed; j < columns; ++j) {
      const auto* element = reinterpret_cast<const Real*>(&matrix(i, j));
      in_rest = std::max({in_rest, Binade(element[0]), Binade(element[kPartsOf<T> - 1])});
    }
  }
  return std::max(in_rest, hn::GetLane(hn::MaxOfLanes(Tag<T>(), in_packs)));
}

}  // namespace foothill::cpu::svd::HWY_NAMESPACE

HWY_AFTER_NAMESPACE();

#endif
