#include "cpu/matmul/output_tiles.h"

#include <numeric>

#include "cpu/loops/shares.h"
#include "cpu/matmul/product.h"

namespace foothill::cpu {
namespace {

constexpr int64_t kRowGrain = 6;
constexpr int64_t kColumnGrain = 64;
constexpr int64_t kEnoughForEachWorker = 8;  // That one more for some of them matters little.

// A model makes hundreds of small products in a row, so the pool is still awake for each.
constexpr double kEagerness = 6;

// Tall tiles make the most of each panel. The height chooses a route, so it never depends on the threads.
int64_t Height(int64_t products, const Tile& whole) {
  constexpr int64_t kTallest = 516;
  constexpr int64_t kShortest = 96;
  constexpr int64_t kEnoughTiles = 8;
  const int64_t side_by_side = std::min(products, kEnoughTiles) * CeilDiv(whole.columns, kColumnGrain);
  const int64_t wanted = std::min(CeilDiv(kEnoughTiles, side_by_side), whole.rows / kShortest);
  const int64_t count = std::max(CeilDiv(whole.rows, kTallest), wanted);
  return std::min(whole.rows, RoundUp(CeilDiv(whole.rows, count), kRowGrain));
}

}  // namespace

OutputTiles::OutputTiles(int64_t products, const Tile& whole, double nanoseconds, int64_t most_columns)
    : products_(products), whole_(whole), largest_(whole), workers_(WorkersFor(kEagerness * nanoseconds)) {
  largest_.rows = Height(products, whole);
  const int64_t stacked = products * CeilDiv(whole.rows, largest_.rows);
  // As few as share evenly, since each reads the left-hand side anew, and wide ones stream best.
  int64_t across = CeilDiv(whole.columns, most_columns);
  if (stacked * across < kEnoughForEachWorker * workers_)
    across = RoundUp(across, workers_ / std::gcd(stacked, workers_));
  const int64_t grain = FloatPanelShape().most_columns;
  largest_.columns = std::min(whole.columns, RoundUp(CeilDiv(whole.columns, across), grain));
}

void OutputTiles::ForEach(const std::function<void(const Place& place, int worker)>& visit) const {
  const int64_t down = CeilDiv(whole_.rows, largest_.rows);
  const int64_t across = CeilDiv(whole_.columns, largest_.columns);
  ParallelShares(products_ * down * across, 1, workers_, [&](int64_t begin, int64_t end, int worker) {
    for (int64_t index = begin; index < end; ++index) {
      const int64_t row = index / across % down * largest_.rows;
      const int64_t column = index % across * largest_.columns;
      const Tile tile = {std::min(largest_.rows, whole_.rows - row), whole_.terms,
                         std::min(largest_.columns, whole_.columns - column)};
      visit({index / across / down, row, column, tile}, worker);
    }
  });
}

}  // namespace foothill::cpu
