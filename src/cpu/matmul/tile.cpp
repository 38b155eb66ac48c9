#include "cpu/matmul/tile.h"

#include "core/arena.h"
#include "cpu/matmul/product.h"
#include "cpu/matmul/thin.h"

namespace foothill::cpu {
namespace {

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
void MultiplyByPanels(const Tile& tile, const Matrix& a, const auto& fill, FloatRows c, bool adds,
                      float* panel, bool of_pairs = false) {
  const PanelShape shape = FloatPanelShape();
  const int64_t run = EvenRun(tile.terms, std::min(kMostPanelTerms, kMostPanelFloats / shape.most_columns));
  for (int64_t first = 0; first < tile.terms; first += run) {
    const int64_t terms = std::min(run, tile.terms - first);
    const FloatRows block = DenseBlock(a.From(0, first), tile.rows, terms, panel + kMostPanelFloats);
    const bool block_has_tiny = of_pairs && HasTinyPairs(block.first, tile.rows, terms, block.pitch);
    for (int64_t column = 0; column < tile.columns; column += shape.most_columns) {
      const int64_t columns = std::min(shape.most_columns, tile.columns - column);
      const int64_t pitch = shape.Pitch(columns);
      if (pitch != columns) std::fill_n(panel, terms * pitch, 0);
      fill(first, terms, column, columns, FloatRows{panel, pitch});
      const Product<float> product = {tile.rows, terms, columns,          block.first, block.pitch,
                                      panel,     pitch, c.first + column, c.pitch,     adds || first > 0};
      if (of_pairs) {
        MultiplyPairsByPanel(product, block_has_tiny || HasTinyPairs(panel, terms, pitch, pitch));
      } else {
        MultiplyByPanel(product);
      }
    }
  }
}

auto PanelsOf(const Weights& b) {
  return [&b](int64_t first, int64_t terms, int64_t column, int64_t columns, FloatRows to) {
    ReadWeights(b.From(first, column), terms, columns, to);
  };
}

// BF16 rows whose neighbouring terms can be moved together, as the bits of floats.
std::optional<Matrix> AsPairs(const Matrix& rows) {
  if (rows.type != DType::kBFloat16 || rows.column_stride != 1 || rows.row_stride % 2 != 0)
    return std::nullopt;
  auto* first = rows.First<BFloat16>();
  if (reinterpret_cast<uintptr_t>(first) % sizeof(float) != 0) return std::nullopt;
  return Matrix::OfFloats(reinterpret_cast<float*>(first), rows.row_stride / 2);
}

}  // namespace

int64_t Tile::ScratchBytes() const {
  const int64_t thin = std::min(rows, kMostThinRows) * std::min(terms, kMostThinTerms);
  const int64_t by_panels = kMostPanelFloats + rows * std::min(terms, kMostPanelTerms);
  return RoundUp(std::max(thin, by_panels) * int64_t{sizeof(float)}, Arena::kAlignment);
}

void Tile::Multiply(const Matrix& a, const Weights& b, FloatRows c, bool adds, std::byte* scratch) const {
  auto* room = reinterpret_cast<float*>(scratch);
  if (rows > kMostThinRows && terms % 2 == 0 && MultipliesPairs()) {
    const std::optional<Matrix> left = AsPairs(a);
    const std::optional<Matrix> right = AsPairs(b.values.Transposed());
    if (left && right)
      return MultiplyByPanels({rows, terms / 2, columns}, *left, PanelsOf({right->Transposed()}), c, adds,
                              room, /*of_pairs=*/true);
  }
  if (rows > kMostThinRows || !CanMultiplyThin(b, terms))
    return MultiplyByPanels(*this, a, PanelsOf(b), c, adds, room);
  for (int64_t row = 0; row < rows && !adds; ++row) std::fill_n(c.Row(row), columns, 0);
  MultiplyInPlace(*this, a, b, c, room);
}

void Tile::Multiply(const Matrix& a, const FillPanel& fill, FloatRows c, std::byte* scratch) const {
  MultiplyByPanels(*this, a, fill, c, /*adds=*/false, reinterpret_cast<float*>(scratch));
}

}  // namespace foothill::cpu
