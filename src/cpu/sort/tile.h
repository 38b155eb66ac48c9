// Moves a few neighbouring rows between a tensor, where they are interleaved, and scratch, where each is
// dense.
#pragma once

#include <algorithm>
#include <cstdint>

#include "cpu/sort/sort_call.h"

namespace foothill::cpu::sort {

struct Tile {
  template <class T>
  void Load(const T* tensor, T* scratch) const {
    const Tile tile = *this;  // No store can alias a copy.
    for (int64_t i = 0; i < tile.length; ++i) {
      tile.PrefetchAhead(tensor, i);
      CopyStrided(tensor + i * tile.along, tile.across, scratch + i, tile.pitch, tile.rows);
    }
  }

  template <class T>
  void Store(const T* scratch, T* tensor) const {
    const Tile tile = *this;
    for (int64_t i = 0; i < tile.length; ++i) {
      tile.PrefetchAhead(tensor, i);
      CopyStrided(scratch + i, tile.pitch, tensor + i * tile.along, tile.across, tile.rows);
    }
  }

  template <class Bits>
  void Convert(const Bits* scratch, const Output& output) const {
    for (int64_t i = 0; i < length; ++i) {
      (*output.convert)(scratch + i, pitch, output.values + i * along * output.value_width, across, rows);
    }
  }

  // The hardware does not follow strides that cross pages.
  template <class T>
  void PrefetchAhead(const T* tensor, int64_t place) const {
    constexpr int64_t kAhead = 8;
    const T* first = tensor + std::min(place + kAhead, length - 1) * along;
    for (int64_t row = 0; row < rows; row += kCacheLine / sizeof(T)) __builtin_prefetch(first + row * across);
    __builtin_prefetch(first + (rows - 1) * across);
  }

  int64_t rows;
  int64_t length;
  int64_t pitch;   // From row to row in scratch.
  int64_t across;  // From row to row in the tensor.
  int64_t along;   // From place to place in the tensor.
};

}  // namespace foothill::cpu::sort
