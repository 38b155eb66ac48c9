// One launch of the sort, and where its results go.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>

#include "core/layout.h"
#include "cpu/loops/copy.h"
#include "cpu/sort/loops.h"

namespace foothill::cpu::sort {

// A row is the elements along the sorted axis. These number the operands of a batch of rows.
enum Walked { kSelf, kValues, kIndices };
using Rows = Fibers<3>;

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

template <class T>
void CopyStrided(const T* from, int64_t from_stride, T* to, int64_t to_stride, int64_t count) {
#pragma GCC unroll 4
  for (int64_t i = 0; i < count; ++i) to[i * to_stride] = from[i * from_stride];
}

// Where one sorted row goes. It is never read back.
struct Output {
  // Places [begin, begin + count), all of them kept.
  template <class Bits>
  void Store(int64_t begin, int64_t count, const Bits* bits, const int64_t* positions) const {
    CopyStrided(positions, 1, indices + begin * index_stride, index_stride, count);
    if (values == nullptr) return;
    std::byte* to = values + begin * value_stride * value_width;
    if (convert != nullptr) return (*convert)(bits, 1, to, value_stride, count);
    CopyStrided(bits, 1, reinterpret_cast<Bits*>(to), value_stride, count);
  }

  int64_t kept;       // Later places are dropped.
  std::byte* values;  // Null if they are not wanted.
  int64_t* indices;
  int64_t value_stride = 1;
  int64_t index_stride = 1;
  int64_t value_width;
  const CopyRun* convert = nullptr;  // If the values have another type than self.
  Stores stores = Stores::kCached;
};

template <class Bits>
struct SortCall {
  Output OutputAt(const Offsets<3>& row) const {
    Output output = first_output;
    if (output.values != nullptr) output.values += row[kValues] * output.value_width;
    output.indices += row[kIndices];
    return output;
  }

  const Rows& rows;
  const Loops<Bits>& loops;
  SortKey<Bits> key;
  const Bits* self;
  Output first_output;
};

inline constexpr double kNanosecondsToSort = 3;  // For each element.

inline constexpr int64_t kLongestStretch = 256;

// Fills places [begin, end) of a sorted row. produce(begin, count, bits, indices) gives the next stretch.
// Call FinishStores before the task ends.
template <class Bits, class Produce>
void Write(const Loops<Bits>& loops, const Output& output, int64_t begin, int64_t end,
           const Produce& produce) {
  const bool plain = output.index_stride == 1 &&
                     (output.values == nullptr || (output.value_stride == 1 && output.convert == nullptr));
  alignas(kCacheLine) Bits bits[kLongestStretch];
  alignas(kCacheLine) int64_t indices[kLongestStretch];
  end = std::min(end, output.kept);
  for (int64_t count = 0; begin < end; begin += count) {
    count = std::min(end - begin, kLongestStretch - begin % kLongestStretch);
    Bits* to_values =
        plain && output.values != nullptr ? reinterpret_cast<Bits*>(output.values) + begin : bits;
    if (plain && output.stores == Stores::kCached) {
      produce(begin, count, to_values, output.indices + begin);
      continue;
    }
    produce(begin, count, bits, indices);
    if (plain) {
      if (output.values != nullptr) loops.stream(bits, count * sizeof(Bits), to_values);
      loops.stream(indices, count * sizeof(int64_t), output.indices + begin);
    } else {
      output.Store(begin, count, bits, indices);
    }
  }
}

}  // namespace foothill::cpu::sort
