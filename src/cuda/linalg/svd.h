// Matrices too large for one thread are packed, factored by a library, and unpacked.
//
// Beside Gpu's members, a `Solver` has JacobiWorkElements, QrWorkElements, SolveByJacobi, SolveByQr and
// ReadBack (see cuda/linalg/svd.cu).
#pragma once

#include <vector>

#include "core/arena.h"
#include "cuda/linalg/svd_small.h"

namespace foothill::cuda {

// The largest side that cuSOLVER's batched Jacobi takes. It always makes a square U.
inline constexpr int64_t kLongestBatchedSide = 32;

// The vectors of cuSOLVER's Jacobi drift from orthonormal as columns are added, and may miss Svd's bound.
inline constexpr int64_t kMostJacobiColumns = 127;

// Dense column-major matrices, one after another.
template <class T>
struct PackedSvds {
  using Real = LaneOf<T>;

  FOOTHILL_HOST_DEVICE PackedSvds From(int64_t matrix) const {
    PackedSvds rest = *this;
    rest.a += matrix * rows * columns;
    rest.u += matrix * rows * u_columns;
    rest.v += matrix * columns * columns;
    rest.sigma += matrix * columns;
    rest.info += matrix;
    rest.inverted_units += matrix;
    return rest;
  }

  bool batched() const { return rows <= kLongestBatchedSide; }
  bool suits_jacobi() const { return columns <= kMostJacobiColumns; }

  // The power of two that the first matrix is divided by, so that no square overflows or vanishes. It is
  // infinite if the matrix is not finite.
  FOOTHILL_HOST_DEVICE Real Unit() const { return static_cast<Real>(BitCast<double>(~*inverted_units)); }

  int rows;
  int columns;
  int u_columns;  // There is room for U and V even if they are not wanted, which cuSOLVER needs.
  bool with_vectors;
  int work_elements = 0;
  T* a = nullptr;
  T* u = nullptr;
  T* v = nullptr;
  Real* sigma = nullptr;
  int* info = nullptr;  // Not 0 if the method did not converge.
  uint64_t* inverted_units =
      nullptr;  // The complement of a double's bits, so that AtomicMin finds the largest.
  T* work = nullptr;
  Real* real_work = nullptr;
};

// cuSOLVER counts its work array in an int. A tall matrix takes a copy of itself and two squares, and this
// leaves room for the vectors and padding that come on top.
inline constexpr int64_t kMostWorkElements = (int64_t{1} << 31) - (1 << 20);

inline void RequireCountableByInt(const SvdSize& size, int64_t u_columns) {
  Require(size.rows <= std::numeric_limits<int>::max() / u_columns,
          "a matrix or its vectors would be {} x {}; on CUDA the most is 2^31 - 1 elements", size.rows,
          u_columns);
  const int64_t work_elements = size.columns * (size.rows + 2 * size.columns);
  Require(work_elements <= kMostWorkElements,
          "a matrix with sides {} and {} needs {} elements of cuSOLVER's work array; on CUDA the most is "
          "2^31 - 2^20",
          size.rows, size.columns, work_elements);
}

// Enough for each method that may run on `count` matrices.
template <class Solver, class T>
int WorkElements(const PackedSvds<T>& packed, int count) {
  const int qr = Solver::QrWorkElements(packed);
  const int jacobi = packed.suits_jacobi() ? Solver::JacobiWorkElements(packed, count) : qr;
  Require(qr > 0 && jacobi > 0,
          "cuSOLVER cannot size its work array for a matrix with sides {} and {}; on CUDA the most is 2^31 - "
          "2^20 elements",
          packed.rows, packed.columns);
  return std::max(qr, jacobi);
}

// How many matrices are packed at a time, and where.
template <class T>
struct PackedLayout {
  static constexpr int64_t kMostMatrices = 65535;

  // `scratch` is null when only the size is wanted.
  template <class Solver>
  static PackedLayout For(const SvdSize& size, std::byte* scratch) {
    const int64_t u_columns =
        size.rows <= kLongestBatchedSide ? size.rows : std::max(size.columns, size.u_columns);
    RequireCountableByInt(size, u_columns);
    const int64_t count = std::clamp<int64_t>(Solver::kBatchElements / (size.rows * u_columns), 1,
                                              std::min(kMostMatrices, size.matrices));
    PackedSvds<T> packed{static_cast<int>(size.rows), static_cast<int>(size.columns),
                         static_cast<int>(u_columns), size.u_columns > 0};
    packed.work_elements = WorkElements<Solver>(packed, static_cast<int>(count));

    // cuSOLVER is used to arrays that are aligned as cudaMalloc's are.
    constexpr int64_t kAlignment = 256;
    const uintptr_t base = RoundUp(reinterpret_cast<intptr_t>(scratch), kAlignment);
    Arena arena;
    const auto place = [&]<class Item>(Item*& array, int64_t items) {
      array = reinterpret_cast<Item*>(base +
                                      arena.Reserve(CeilDiv(items * sizeof(Item), kAlignment), kAlignment));
    };
    place(packed.a, count * size.rows * size.columns);
    place(packed.u, count * size.rows * u_columns);
    place(packed.v, count * size.columns * size.columns);
    place(packed.sigma, count * size.columns);
    place(packed.info, count);
    place(packed.inverted_units, count);
    place(packed.work, packed.work_elements);
    place(packed.real_work, 5 * size.columns);
    return {packed, count, arena.size() + kAlignment};
  }

  PackedSvds<T> packed;
  int64_t matrices;
  int64_t bytes;
};

// The passes that come before and after the library. An item is one element of one matrix.
template <class T>
struct PackingPass {
  using Real = LaneOf<T>;
  enum class Step { kFindUnit, kPack, kUnpack, kUnpackAfterQr };

  FOOTHILL_HOST_DEVICE int64_t ItemsPerMatrix() const {
    const SvdSize& size = batch.size();
    return size.rows *
           (step >= Step::kUnpack && size.u_columns > size.columns ? size.u_columns : size.columns);
  }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int64_t matrix = item / ItemsPerMatrix();
    const auto element = static_cast<int>(item - matrix * ItemsPerMatrix());
    const int i = element % all.rows;
    const int j = element / all.rows;
    const auto start = batch.StartOf(first + matrix);
    const PackedSvds<T> packed = all.From(matrix);
    if (step == Step::kFindUnit) return RaiseUnit(packed, batch.A(start, i, j));
    const Real unit = packed.Unit();
    const bool finite = unit <= std::numeric_limits<Real>::max();
    if (step == Step::kPack) {
      packed.a[element] = finite ? one_lane::Divided(batch.A(start, i, j), unit) : T{};
      return;
    }
    constexpr Real kNan = std::numeric_limits<Real>::quiet_NaN();
    const T nan = one_lane::FromReal<T>(kNan, kNan);
    if (j == 0 && i < all.columns)
      batch.Sigma(start, i) = one_lane::FromReal<T>(finite ? packed.sigma[i] * unit : kNan);
    if (!all.with_vectors) return;
    batch.U(start, i, j) = finite ? packed.u[element] : nan;
    if (i >= all.columns || j >= all.columns) return;
    const T v =
        step == Step::kUnpack ? packed.v[j * all.columns + i] : one_lane::Conj(packed.v[i * all.columns + j]);
    batch.V(start, i, j) = finite ? v : nan;
  }

  FOOTHILL_HOST_DEVICE static void RaiseUnit(const PackedSvds<T>& packed, T element) {
    Real unit = std::numeric_limits<Real>::min();
    for (const Real part : BitCast<std::array<Real, kPartsOf<T>>>(element))
      unit = one_lane::Max(unit, Binade(part));
    const uint64_t inverted = ~BitCast<uint64_t>(double{unit});
    if (inverted < *packed.inverted_units)
      AtomicMin(packed.inverted_units, inverted);  // Most need no atomic.
  }

  Step step;
  int64_t first;  // The matrix of the batch that is packed first.
  PackedSvds<T> all;
  SvdBatch<T> batch;
};

struct NoteFailure {
  FOOTHILL_HOST_DEVICE void operator()(int64_t matrix) const {
    if (info[matrix] != 0) AtomicMin(first_failure, first + matrix);
  }

  const int* info;
  uint64_t* first_failure;
  int64_t first;  // The matrix of the batch that `info` starts at.
};

template <class T, class Solver>
void SolvePacked(const Solver& gpu, const SvdBatch<T>& batch, const Frame& frame) {
  using Step = typename PackingPass<T>::Step;
  const auto layout = PackedLayout<T>::template For<Solver>(batch.size(), frame.scratch);
  for (int64_t first = 0; first < batch.size().matrices; first += layout.matrices) {
    const int64_t count = std::min(layout.matrices, batch.size().matrices - first);
    const auto pass = [&](Step step, int64_t begin, int64_t end) {
      const PackingPass<T> body{step, first + begin, layout.packed.From(begin), batch};
      gpu.Launch((end - begin) * body.ItemsPerMatrix(), body);
    };
    const auto solve_by_qr = [&](int64_t begin, int64_t end) {
      pass(Step::kPack, begin, end);
      for (int64_t matrix = begin; matrix < end; ++matrix) gpu.SolveByQr(layout.packed.From(matrix));
      pass(Step::kUnpackAfterQr, begin, end);
      gpu.Launch(end - begin,
                 NoteFailure{layout.packed.info + begin, gpu.faults().first_position, first + begin});
    };
    gpu.SetBytes(layout.packed.inverted_units, 0xff, count * sizeof(uint64_t));
    pass(Step::kFindUnit, 0, count);
    if (!layout.packed.suits_jacobi()) {
      solve_by_qr(0, count);
      continue;
    }
    pass(Step::kPack, 0, count);
    gpu.SolveByJacobi(layout.packed, static_cast<int>(count));
    pass(Step::kUnpack, 0, count);

    const std::vector<int> failures = gpu.ReadBack(layout.packed.info, count);
    for (int64_t matrix = 0; matrix < count; ++matrix) {
      if (failures[matrix] != 0) solve_by_qr(matrix, matrix + 1);
    }
  }
}

template <class Visitor>
void VisitSvdType(const SvdKernel& kernel, Visitor&& visitor) {
  VisitTypeIn<float, double, Complex<float>, Complex<double>>(kernel.input.dtype, visitor);
}

template <class Solver>
int64_t ScratchBytes(const SvdKernel& kernel) {
  const SvdSize size(kernel);
  int64_t bytes = 0;
  if (FitsInThread(size)) return bytes;
  VisitSvdType(kernel, [&](auto zero) {
    bytes = PackedLayout<decltype(zero)>::template For<Solver>(size, nullptr).bytes;
  });
  return bytes;
}

template <class Solver>
void Enqueue(const Solver& gpu, const SvdKernel& kernel, const Frame& frame) {
  uint64_t* first_failure = gpu.faults().first_position;
  gpu.SetBytes(first_failure, static_cast<uint8_t>(kNoBadPosition), sizeof(uint64_t));
  VisitSvdType(kernel, [&](auto zero) {
    const SvdBatch<decltype(zero)> batch(kernel, frame);
    if (!FitsInThread(batch.size())) return SolvePacked(gpu, batch, frame);
    gpu.Launch(batch.size().matrices, SolveInThread<decltype(zero)>{first_failure, batch});
  });
  gpu.Launch(1, ReportNoConvergence{gpu.faults()});
}

}  // namespace foothill::cuda
