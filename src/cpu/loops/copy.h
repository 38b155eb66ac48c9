// Moving elements, for kernels that do it as part of their work.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "core/dtype.h"

namespace foothill::cpu {

inline constexpr int64_t kCacheLine = 64;

// An element that is only moved.
template <size_t kWidth>
using Element = std::array<std::byte, kWidth>;

// From an address to the next start of a cache line, which may be the address itself.
inline int64_t BytesToLine(const void* address) {
  return static_cast<int64_t>((0 - reinterpret_cast<uintptr_t>(address)) % kCacheLine);
}

// The place may lie past the end of the data.
inline void PrefetchAhead(const void* data, int64_t bytes) {
  __builtin_prefetch(reinterpret_cast<const void*>(reinterpret_cast<uintptr_t>(data) + bytes));
}

inline void PrefetchLines(const void* first, int64_t bytes) {
  for (int64_t byte = 0; byte < bytes; byte += kCacheLine) PrefetchAhead(first, byte);
}

// A streaming store bypasses the caches, which saves reading the line that it replaces.
enum class Stores { kCached, kStreaming };

// Streams the output if all that a kernel reads and writes would not stay in the cache anyway.
inline constexpr int64_t kStreamedBytes = int64_t{48} << 20;
inline Stores StoresFor(int64_t elements, int64_t bytes_for_each) {
  return elements >= kStreamedBytes / bytes_for_each ? Stores::kStreaming : Stores::kCached;
}

// Orders this thread's stores before whatever tells another thread that they are done.
void FinishStores(Stores stores);

// Copies runs of elements. It keeps every bit if the types are equal, and converts otherwise.
class CopyRun {
 public:
  using Move = void (*)(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count);
  using Step = void (*)(const void* from, void* to, int64_t count);  // Converts dense elements.

  // Strided elements are gathered before they are converted and scattered after, and the half types go
  // through float. So few loops serve every pair of types, and all are vectorised.
  struct Stages {
    Move gather = nullptr;
    Step steps[2] = {};
    Move store = nullptr;
  };

  CopyRun(DType from, DType to, Stores stores = Stores::kCached);

  bool converts() const { return stages_.steps[0] != nullptr; }
  int64_t from_width() const { return from_width_; }
  int64_t to_width() const { return to_width_; }
  Stores stores() const { return stores_; }

  // The two runs do not overlap. Strides count elements.
  void operator()(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count) const {
    if (!converts()) return stages_.store(from, from_stride, to, to_stride, count);
    ConvertRun(static_cast<const std::byte*>(from), from_stride, static_cast<std::byte*>(to), to_stride,
               count);
  }

 private:
  void ConvertRun(const std::byte* from, int64_t from_stride, std::byte* to, int64_t to_stride,
                  int64_t count) const;

  Stages stages_;
  int64_t from_width_;
  int64_t to_width_;
  Stores stores_;
};

// to[column][row] = from[row][column], for elements of `width` bytes. `from` has these strides, and the rows
// of `to` are dense and `pitch` apart.
void Transpose(int64_t width, const void* from, std::array<int64_t, 2> strides, int64_t rows, int64_t columns,
               void* to, int64_t pitch);

}  // namespace foothill::cpu
