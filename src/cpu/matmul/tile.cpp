#include "cpu/matmul/tile.h"

#include "core/arena.h"
#include "cpu/matmul/product.h"
#include "cpu/matmul/thin.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kMostPanelTerms = 256;
constexpr int64_t kMostPanelFloats = 8192;

// The fewest runs of at most `most` terms, about equally long. Each starts on a grain.
int64_t EvenRun(int64_t terms, int64_t most) {
  return RoundUp(CeilDiv(terms, CeilDiv(terms, most)), Weights::kGrain);
}

// A block of `a` as dense floats: where it lies if it is so, or else in `room`. Many rows far apart are
// copied too, since they would evict each other from the cache.
FloatRows DenseBlock(const Matrix& a, int64_t rows, int64_t terms, float* room) {
  constexpr int64_t kNear = 512;
  if (a.type == DType::kFloat && a.column_stride == 1 &&
      (rows <= kMostThinRows || std::abs(a.row_stride) < kNear))
    return {a.First<float>(), a.row_stride};
  ReadFloats(a, rows, terms, {room, terms});
  return {room, terms};
}

void MultiplyInPlace(const Tile& tile, const Matrix& a, const Weights& b, FloatRows c, float* room) {
  for (int64_t first = 0; first < tile.terms; first += kMostThinTerms) {
    const int64_t terms = std::min(kMostThinTerms, tile.terms - first);
    MultiplyThin(DenseBlock(a.From(0, first), tile.rows, terms, room), b.From(first, 0), tile.rows, terms,
                 tile.columns, c);
  }
}

// A panel of `b` stays in the first-level cache while all the rows of a block of `a` pass it.
void MultiplyByPanels(const Tile& tile, const Matrix& a, const Weights& b, FloatRows c, bool adds,
                      float* panel) {
  const PanelShape shape = FloatPanelShape();
  const int64_t run = EvenRun(tile.terms, std::min(kMostPanelTerms, kMostPanelFloats / shape.most_columns));
  for (int64_t first = 0; first < tile.terms; first += run) {
    const int64_t terms = std::min(run, tile.terms - first);
    const FloatRows block = DenseBlock(a.From(0, first), tile.rows, terms, panel + kMostPanelFloats);
    for (int64_t column = 0; column < tile.columns; column += shape.most_columns) {
      const int64_t columns = std::min(shape.most_columns, tile.columns - column);
      const int64_t pitch = shape.Pitch(columns);
      if (pitch != columns) std::fill_n(panel, terms * pitch, 0);
      ReadWeights(b.From(first, column), terms, columns, {panel, pitch});
      MultiplyByPanel(
          {tile.rows, terms, columns, block.first, block.pitch, panel, pitch, c.first + column, c.pitch},
          adds || first > 0);
    }
  }
}

}  // namespace

int64_t Tile::ScratchBytes() const {
  const int64_t thin = std::min(rows, kMostThinRows) * std::min(terms, kMostThinTerms);
  const int64_t by_panels = kMostPanelFloats + rows * std::min(terms, kMostPanelTerms);
  return RoundUp(std::max(thin, by_panels) * int64_t{sizeof(float)}, Arena::kAlignment);
}

void Tile::Multiply(const Matrix& a, const Weights& b, FloatRows c, bool adds, std::byte* scratch) const {
  auto* room = reinterpret_cast<float*>(scratch);
  if (rows > kMostThinRows || !CanMultiplyThin(b, terms)) return MultiplyByPanels(*this, a, b, c, adds, room);
  for (int64_t row = 0; row < rows && !adds; ++row) std::fill_n(c.Row(row), columns, 0);
  MultiplyInPlace(*this, a, b, c, room);
}

}  // namespace foothill::cpu
