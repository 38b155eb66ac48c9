// docs/kernels/matmul.md describes the routes.
#include "core/arena.h"
#include "cpu/kernels.h"
#include "cpu/matmul/output_tiles.h"
#include "cpu/matmul/thin.h"

namespace foothill::cpu {
namespace {

// A product with few columns is thin once it is transposed.
MatmulKernel ThinSideFirst(MatmulKernel kernel) {
  const int rows = kernel.shape.rank - 2;
  const int columns = rows + 1;
  if (kernel.quantised || kernel.shape[columns] > kMostThinRows ||
      kernel.shape[columns] >= kernel.shape[rows])
    return kernel;
  const auto transpose = [&](Strided& view) { std::swap(view.strides[rows], view.strides[columns]); };
  std::swap(kernel.shape[rows], kernel.shape[columns]);
  std::swap(kernel.a, kernel.b);
  for (Strided* view : {&kernel.a, &kernel.b, &kernel.out}) transpose(*view);
  if (kernel.bias) transpose(*kernel.bias);
  return kernel;
}

class Matmul {
 public:
  explicit Matmul(const MatmulKernel& kernel)
      : kernel_(ThinSideFirst(kernel)),
        rank_(kernel_.shape.rank),
        whole_{kernel_.shape[rank_ - 2], kernel_.terms, kernel_.shape[rank_ - 1]},
        batch_(kernel_.shape.Leading(rank_ - 2)),
        tiles_(batch_.Count(), whole_, Nanoseconds(), whole_.rows <= kMostThinRows ? 4096 : 512) {
    Arena scratch;
    scratch.Reserve(tiles_.largest().ScratchBytes(), 1);
    if (!SumsInOutput()) sums_ = scratch.Reserve<float>(tiles_.largest().rows * tiles_.largest().columns);
    bytes_for_each_worker_ = scratch.size();
  }

  Needs needs() const { return {bytes_for_each_worker_ * tiles_.workers(), Nanoseconds()}; }

  void Run(const Frame& frame) const {
    tiles_.ForEach([&](const OutputTiles::Place& place, int worker) {
      RunTile(frame, place, frame.Scratch(worker * bytes_for_each_worker_));
    });
  }

 private:
  bool SumsInOutput() const {
    return kernel_.out.dtype == DType::kFloat && kernel_.out.strides[rank_ - 1] == 1;
  }

  double Nanoseconds() const {
    const double weight_bytes = kernel_.quantised ? 1 : static_cast<double>(SizeOf(kernel_.b.dtype));
    return static_cast<double>(batch_.Count()) *
           (50 + ProductNanoseconds(static_cast<double>(whole_.rows), static_cast<double>(whole_.terms),
                                    static_cast<double>(whole_.columns), weight_bytes));
  }

  void RunTile(const Frame& frame, const OutputTiles::Place& place, std::byte* scratch) const {
    const Shape index = Unravel(place.product, batch_);
    const auto matrix = [&](const Strided& view) {
      int64_t origin = 0;
      for (int axis = 0; axis < index.rank; ++axis) origin += index[axis] * view.strides[axis];
      return Matrix::Of(frame, view, rank_, origin);
    };
    const auto columns = [&](const Strided& view) { return matrix(view).From(0, place.column); };
    Weights b = {matrix(kernel_.b)};
    if (const auto& quantised = kernel_.quantised) {
      if (b.values.type == DType::kInt4) b.values.origin = quantised->first_nibble;
      b.scales = columns(quantised->scale);
      if (quantised->offset) b.offsets = columns(*quantised->offset);
      b.group = quantised->group;
    }
    b.values = b.values.From(0, place.column);
    const Tile& tile = place.tile;
    const Matrix out = matrix(kernel_.out).From(place.row, place.column);
    const FloatRows sums = SumsInOutput()
                               ? FloatRows{out.First<float>(), out.row_stride}
                               : FloatRows{reinterpret_cast<float*>(scratch + sums_), tile.columns};
    tile.Multiply(matrix(kernel_.a).From(place.row, 0), b, sums, /*adds=*/false, scratch);
    if (kernel_.bias)
      AddFloats(matrix(*kernel_.bias).From(place.row, place.column), tile.rows, tile.columns, sums);
    if (!SumsInOutput()) WriteFloats(sums, tile.rows, tile.columns, out);
  }

  MatmulKernel kernel_;
  int rank_;
  Tile whole_;
  Shape batch_;
  OutputTiles tiles_;
  int64_t sums_ = 0;  // In a worker's scratch.
  int64_t bytes_for_each_worker_ = 0;
};

}  // namespace

Needs NeedsOf(const MatmulKernel& kernel) { return Matmul(kernel).needs(); }
void Run(const MatmulKernel& kernel, const Frame& frame) { Matmul(kernel).Run(frame); }

}  // namespace foothill::cpu
