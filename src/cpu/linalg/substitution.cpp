// A task solves for some columns of one right-hand side, in a dense copy. For real types, all that the rows
// above contribute to a block of rows is one matrix product.
#include <complex>

#include "core/arena.h"
#include "cpu/device/thread_pool.h"
#include "cpu/kernels.h"
#include "cpu/loops/copy.h"
#include "cpu/matmul/product.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kBlockRows = 24;
constexpr int64_t kMostColumns = 64;

struct Geometry {
  explicit Geometry(const SubstitutionKernel& kernel)
      : row_axis(kernel.x.rank() - 2),
        n(kernel.x.shape[row_axis]),
        all_columns(kernel.x.shape[row_axis + 1]),
        strips(CeilDiv(all_columns, kMostColumns)),
        batch(kernel.x.shape.Leading(row_axis)),
        nanoseconds(static_cast<double>(kernel.x.Count()) *
                    (2 + (kComplexTypes.Has(kernel.x.dtype) ? 1 : 0.1) * static_cast<double>(n))),
        workers(static_cast<int>(std::min<int64_t>(WorkersFor(nanoseconds), batch.Count() * strips))) {
    const int64_t width = SizeOf(kernel.x.dtype);
    const int64_t columns = std::min(all_columns, kMostColumns);
    Arena scratch;
    scratch.Reserve(ProductScratchBytes(n), 1);
    solution = scratch.Reserve(n * columns, width);
    coefficients = scratch.Reserve(std::min(n, kBlockRows) * n, width);
    sums = scratch.Reserve(kBlockRows * columns, width);
    worker_bytes = scratch.size();
  }

  int row_axis;
  int64_t n;
  int64_t all_columns;
  int64_t strips;
  Shape batch;
  double nanoseconds;
  int workers;

  // Places in a worker's scratch.
  int64_t solution = 0;
  int64_t coefficients = 0;
  int64_t sums = 0;
  int64_t worker_bytes = 0;
};

template <class T>
void SubtractScaled(T* __restrict from, T factor, const T* __restrict terms, int64_t count) {
  for (int64_t j = 0; j < count; ++j) {
    if constexpr (std::is_floating_point_v<T>) {
      from[j] -= factor * terms[j];
    } else {  // Spelt out, since std::complex would look for infinities in every product.
      from[j] -= T(factor.real() * terms[j].real() - factor.imag() * terms[j].imag(),
                   factor.real() * terms[j].imag() + factor.imag() * terms[j].real());
    }
  }
}

template <class T>
void SolveStrip(const SubstitutionKernel& kernel, const Geometry& geometry, const Frame& frame, int64_t task,
                std::byte* scratch) {
  const int64_t n = geometry.n;
  const int64_t first_column = task % geometry.strips * kMostColumns;
  const int64_t columns = std::min(kMostColumns, geometry.all_columns - first_column);
  const Shape index = Unravel(task / geometry.strips, geometry.batch);
  const auto across = [&](const View& view) { return view.strides[geometry.row_axis + 1]; };
  const auto at = [&](const View& view, int64_t row, int64_t column) {
    int64_t position = row * view.strides[geometry.row_axis] + column * across(view);
    for (int axis = 0; axis < index.rank; ++axis) position += index[axis] * view.strides[axis];
    return frame.Data<T>(view) + position;
  };
  const CopyRun copy(kernel.x.dtype, kernel.x.dtype);
  auto* x = reinterpret_cast<T*>(scratch + geometry.solution);
  auto* a = reinterpret_cast<T*>(scratch + geometry.coefficients);
  auto* sums = reinterpret_cast<T*>(scratch + geometry.sums);

  for (int64_t top = 0; top < n; top += kBlockRows) {
    const int64_t rows = std::min(kBlockRows, n - top);
    for (int64_t i = 0; i < rows; ++i) {
      if (top + i > 0) copy(at(kernel.a, top + i, 0), across(kernel.a), a + i * n, 1, top + i);
      copy(at(kernel.b, top + i, first_column), across(kernel.b), x + (top + i) * columns, 1, columns);
    }
    int64_t done = 0;  // The rows that the product has covered.
    if constexpr (std::is_floating_point_v<T>) {
      if (top > 0) {
        Multiply(Product<T>{rows, top, columns, a, n, x, columns, sums, columns}, scratch);
        SubtractScaled(x + top * columns, T{1}, sums, rows * columns);
        done = top;
      }
    }
    for (int64_t i = top; i < top + rows; ++i) {
      T* row = x + i * columns;
      for (int64_t k = done; k < i; ++k) SubtractScaled(row, a[(i - top) * n + k], x + k * columns, columns);
      if (!kernel.has_unit_diagonal) {
        const T pivot = *at(kernel.a, i, i);
        for (int64_t j = 0; j < columns; ++j) row[j] /= pivot;
      }
      copy(row, 1, at(kernel.x, i, first_column), across(kernel.x), columns);
    }
  }
}

}  // namespace

Needs NeedsOf(const SubstitutionKernel& kernel) {
  const Geometry geometry(kernel);
  Arena all;
  all.Reserve(geometry.workers, geometry.worker_bytes);
  return {all.size(), geometry.nanoseconds};
}

void Run(const SubstitutionKernel& kernel, const Frame& frame) {
  const Geometry geometry(kernel);
  const DType type = kernel.x.dtype;
  const auto solve = type == DType::kFloat       ? SolveStrip<float>
                     : type == DType::kDouble    ? SolveStrip<double>
                     : type == DType::kComplex64 ? SolveStrip<std::complex<float>>
                                                 : SolveStrip<std::complex<double>>;
  ParallelRanges(geometry.batch.Count() * geometry.strips, 1, geometry.workers,
                 [&](int64_t begin, int64_t end, int worker) {
                   for (int64_t task = begin; task < end; ++task)
                     solve(kernel, geometry, frame, task, frame.Scratch(worker * geometry.worker_bytes));
                 });
}

}  // namespace foothill::cpu
