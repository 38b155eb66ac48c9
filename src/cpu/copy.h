// Moving elements, for kernels that do it as part of their work.
#pragma once

#include <cstdint>

#include "core/view.h"

namespace foothill::cpu {

inline constexpr int64_t kCacheLine = 64;

// A streaming store bypasses the caches, which saves reading the line that it replaces.
enum class Stores { kCached, kStreaming };

// An output that would not stay in the cache anyway is streamed.
inline Stores StoresFor(const View& out) {
  constexpr int64_t kStreamedBytes = int64_t{16} << 20;
  return out.Count() >= kStreamedBytes / SizeOf(out.dtype) ? Stores::kStreaming : Stores::kCached;
}

// Orders this thread's stores before whatever tells another thread that they are done.
void FinishStores(Stores stores);

// Copies `count` elements that do not overlap. Strides count elements.
using CopyRun = void (*)(const void* from, int64_t from_stride, void* to, int64_t to_stride, int64_t count);

// Keeps every bit if the types are equal, and converts otherwise.
CopyRun CopyRunFor(DType from, DType to, Stores stores = Stores::kCached);

}  // namespace foothill::cpu
