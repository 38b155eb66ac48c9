// One launch of the sort, and where its results go.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/layout.h"
#include "cpu/copy.h"
#include "cpu/sort/loops.h"

namespace foothill::cpu::sort {

// A row is the elements along the sorted axis. These number the operands of a batch of rows.
enum Operand { kSelf, kValues, kIndices };
using Rows = Lanes<3>;

// An element on its way, with its place in the row.
template <class Bits, class Index>
struct [[gnu::packed]] Item {
  Bits bits;
  Index index;
};

// No memory holds a row that needs more bits, and the spare byte keeps the workspace within its bound.
template <class Bits>
struct [[gnu::packed]] Item<Bits, uint64_t> {
  Bits bits;
  uint64_t index : 56;
};

// Where one sorted row goes. It is never read back.
struct Output {
  std::byte* values;
  int64_t* indices;
  int64_t value_stride = 1;
  int64_t index_stride = 1;
  int64_t value_width;
  CopyRun convert = nullptr;  // If the values have another type than self.
  Stores stores = Stores::kCached;
};

template <class Bits>
struct Job {
  Output OutputAt(const Offsets<3>& row) const {
    Output output = first_output;
    output.values += row[kValues] * output.value_width;
    output.indices += row[kIndices];
    return output;
  }

  const Rows& rows;
  const Loops<Bits>& loops;
  SortKey<Bits> key;
  const Bits* self;
  Output first_output;
};

template <class T>
void CopyStrided(const T* from, int64_t from_stride, T* to, int64_t to_stride, int64_t count) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];
}

inline constexpr int64_t kLongestStretch = 256;

// Fills places [begin, end) of a sorted row. produce(begin, count, bits, indices) gives the next stretch.
// Call FinishStores before the task ends.
template <class Bits, class Produce>
void Write(const Loops<Bits>& loops, const Output& output, int64_t begin, int64_t end,
           const Produce& produce) {
  const bool plain_values = output.value_stride == 1 && output.convert == nullptr;
  const bool plain_indices = output.index_stride == 1;
  alignas(kCacheLine) Bits bits[kLongestStretch];
  alignas(kCacheLine) int64_t indices[kLongestStretch];
  for (int64_t count = 0; begin < end; begin += count) {
    count = std::min(end - begin, kLongestStretch - begin % kLongestStretch);
    std::byte* to_values = output.values + begin * output.value_stride * output.value_width;
    int64_t* to_indices = output.indices + begin * output.index_stride;
    if (plain_values && plain_indices && output.stores == Stores::kCached) {
      produce(begin, count, reinterpret_cast<Bits*>(to_values), to_indices);
      continue;
    }
    produce(begin, count, bits, indices);
    if (plain_values && plain_indices) {
      loops.stream(bits, count * sizeof(Bits), to_values);
      loops.stream(indices, count * sizeof(int64_t), to_indices);
      continue;
    }
    if (output.convert != nullptr) {
      output.convert(bits, 1, to_values, output.value_stride, count);
    } else {
      CopyStrided(bits, 1, reinterpret_cast<Bits*>(to_values), output.value_stride, count);
    }
    CopyStrided(indices, 1, to_indices, output.index_stride, count);
  }
}

}  // namespace foothill::cpu::sort
