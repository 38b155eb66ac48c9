// Moving elements, for kernels that do it as part of their work.
#pragma once

#include <cstdint>

#include "core/dtype.h"

namespace foothill::cpu {

inline constexpr int64_t kCacheLine = 64;

// From an address to the next start of a cache line, which may be the address itself.
inline int64_t BytesToLine(const void* address) {
  return static_cast<int64_t>((0 - reinterpret_cast<uintptr_t>(address)) % kCacheLine);
}

// A streaming store bypasses the caches, which saves reading the line that it replaces.
enum class Stores { kCached, kStreaming };

// Streams the output if all that a kernel reads and writes would not stay in the cache anyway.
inline Stores StoresFor(int64_t elements, int64_t bytes_for_each) {
  constexpr int64_t kStreamedBytes = int64_t{48} << 20;
  return elements >= kStreamedBytes / bytes_for_each ? Stores::kStreaming : Stores::kCached;
}

// Orders this thread's stores before whatever tells another thread that they are done.
void FinishStores(Stores stores);

// Copies `count` elements that do not overlap. Strides count elements.
using CopyRun = void (*)(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count);

// Keeps every bit if the types are equal, and converts otherwise.
CopyRun CopyRunFor(DType from, DType to, Stores stores = Stores::kCached);

}  // namespace foothill::cpu
