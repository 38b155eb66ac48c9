// Cuts the outputs of a batch of products into tiles, and shares those among threads.
#pragma once

#include <functional>

#include "cpu/matmul/tile.h"

namespace foothill::cpu {

class OutputTiles {
 public:
  // One tile of one product.
  struct Place {
    int64_t product;
    int64_t row;
    int64_t column;
    Tile tile;
  };

  // `whole` is the size of each product.
  OutputTiles(int64_t products, const Tile& whole, double nanoseconds, int64_t most_columns);

  const Tile& largest() const { return largest_; }
  int workers() const { return workers_; }

  void ForEach(const std::function<void(const Place& place, int worker)>& visit) const;

 private:
  int64_t products_;
  Tile whole_;
  Tile largest_;
  int workers_;
};

}  // namespace foothill::cpu
