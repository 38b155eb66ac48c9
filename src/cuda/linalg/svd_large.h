// Large matrices are packed, factored by a library, and unpacked, one at a time.
//
// The library's polar method is several times quicker than its QR, but it disturbs a matrix that is nearly
// singular. So it always runs in double, where that cannot show in a float; a disturbed double goes to QR.
#pragma once

#include "core/arena.h"
#include "core/convert.h"
#include "cuda/linalg/svd_batch.h"
#include "cuda/loops/atomics.h"

namespace foothill::cuda {

// Dense and column-major. `Wide` is double or Complex<double>.
template <class Wide>
struct PackedSvd {
  // The power of two that the matrix is divided by, so that no square overflows or vanishes. It is infinite
  // if the matrix is not finite.
  FOOTHILL_HOST_DEVICE double Unit() const { return BitCast<double>(~*inverted_unit); }

  int rows;
  int columns;
  int u_columns;  // There is room for U and V even if they are not wanted, which cuSOLVER needs.
  bool with_vectors;
  int qr_elements = 0;      // Of `work`, that each method uses.
  int64_t polar_bytes = 0;  // Zero if that method cannot take the shape.
  Wide* a = nullptr;
  Wide* u = nullptr;
  Wide* v = nullptr;
  double* sigma = nullptr;
  int* info = nullptr;  // Not 0 if the method did not converge.
  uint64_t* inverted_unit =
      nullptr;  // The complement of a double's bits, so that AtomicMin finds the largest.
  Wide* work = nullptr;
  double* real_work = nullptr;
};

// cuSOLVER's QR counts its work array in an int. A tall matrix takes a copy of itself and two squares, and
// this leaves room for the vectors and padding that come on top.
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

template <class Wide>
struct PackedLayout {
  // `scratch` is null when only the size is wanted.
  template <class Solver>
  static PackedLayout For(const SvdSize& size, std::byte* scratch) {
    const int64_t u_columns = std::max(size.columns, size.u_columns);
    RequireCountableByInt(size, u_columns);
    PackedSvd<Wide> packed{static_cast<int>(size.rows), static_cast<int>(size.columns),
                           static_cast<int>(u_columns), size.u_columns > 0};
    packed.qr_elements = Solver::QrWorkElements(packed);
    Require(
        packed.qr_elements > 0,
        "cuSOLVER cannot size its work array for a matrix with sides {} and {}; on CUDA the most is 2^31 - "
        "2^20 elements",
        size.rows, size.columns);
    packed.polar_bytes = Solver::PolarWorkBytes(packed);

    // cuSOLVER is used to arrays that are aligned as cudaMalloc's are.
    constexpr int64_t kAlignment = 256;
    const uintptr_t base = RoundUp(reinterpret_cast<intptr_t>(scratch), kAlignment);
    Arena arena;
    const auto place = [&]<class Item>(Item*& array, int64_t items) {
      array = reinterpret_cast<Item*>(base +
                                      arena.Reserve(CeilDiv(items * sizeof(Item), kAlignment), kAlignment));
    };
    place(packed.a, size.rows * size.columns);
    place(packed.u, size.rows * u_columns);
    place(packed.v, size.columns * size.columns);
    place(packed.sigma, size.columns);
    place(packed.info, 1);
    place(packed.inverted_unit, 1);
    place(packed.work, std::max<int64_t>(packed.qr_elements, CeilDiv(packed.polar_bytes, sizeof(Wide))));
    place(packed.real_work, 5 * size.columns);
    return {packed, arena.size() + kAlignment};
  }

  PackedSvd<Wide> packed;
  int64_t bytes;
};

// The passes that come before and after the library. An item is one element.
template <class T>
struct PackingPass {
  using Wide = NumberLike<T, double>;
  enum class Step { kFindUnit, kPack, kUnpack, kUnpackAfterQr };

  int64_t items() const {
    return int64_t{packed.rows} * (step >= Step::kUnpack ? packed.u_columns : packed.columns);
  }

  FOOTHILL_HOST_DEVICE void operator()(int64_t item) const {
    const int i = static_cast<int>(item) % packed.rows;
    const int j = static_cast<int>(item) / packed.rows;
    if (step == Step::kFindUnit) return RaiseUnit(UnitOf(batch.A(start, i, j)));
    const double unit = packed.Unit();
    const bool finite = unit <= std::numeric_limits<double>::max();
    if (step == Step::kPack) {
      packed.a[item] = finite ? one_lane::Divided(Convert<Wide>(batch.A(start, i, j)), unit) : Wide{};
      return;
    }
    if (j == 0 && i < packed.columns)
      batch.Sigma(start, i) = Convert<T>(finite ? packed.sigma[i] * unit : kNan<double>);
    if (!packed.with_vectors) return;
    batch.U(start, i, j) = finite ? Convert<T>(packed.u[item]) : NanOf<T>();
    if (i >= packed.columns || j >= packed.columns) return;
    const Wide v = step == Step::kUnpack ? packed.v[j * packed.columns + i]
                                         : one_lane::Conj(packed.v[i * packed.columns + j]);
    batch.V(start, i, j) = finite ? Convert<T>(v) : NanOf<T>();
  }

  FOOTHILL_HOST_DEVICE void RaiseUnit(double unit) const {
    const uint64_t inverted = ~BitCast<uint64_t>(unit);
    if (inverted < *packed.inverted_unit) AtomicMin(packed.inverted_unit, inverted);  // Most need no atomic.
  }

  Step step;
  PackedSvd<Wide> packed;
  SvdBatch<T> batch;
  typename SvdBatch<T>::Start start;
};

struct NoteFailure {
  FOOTHILL_HOST_DEVICE void operator()(int64_t /*item*/) const {
    if (*info != 0) AtomicMin(first_failure, matrix);
  }

  const int* info;
  uint64_t* first_failure;
  int64_t matrix;
};

template <class T, class Solver>
void SolvePacked(const Solver& gpu, const SvdBatch<T>& batch, const Frame& frame) {
  using Step = typename PackingPass<T>::Step;
  constexpr double kHarmless = sizeof(LaneOf<T>) < sizeof(double) ? kEpsilon<float> : 0;
  const auto packed =
      PackedLayout<NumberLike<T, double>>::template For<Solver>(batch.size(), frame.scratch).packed;
  for (int64_t matrix = 0; matrix < batch.size().matrices; ++matrix) {
    const auto pass = [&](Step step) {
      const PackingPass<T> body{step, packed, batch, batch.StartOf(matrix)};
      gpu.Launch(body.items(), body);
    };
    gpu.SetBytes(packed.inverted_unit, 0xff, sizeof(uint64_t));
    pass(Step::kFindUnit);
    pass(Step::kPack);
    if (packed.polar_bytes > 0 && gpu.SolveByPolar(packed) <= kHarmless) {
      pass(Step::kUnpack);
      continue;
    }
    pass(Step::kPack);
    gpu.SolveByQr(packed);
    pass(Step::kUnpackAfterQr);
    gpu.Launch(1, NoteFailure{packed.info, gpu.faults().first_position, matrix});
  }
}

}  // namespace foothill::cuda
