// Whether two views share memory.
#pragma once

#include "core/view.h"

namespace foothill {

enum class Overlap {
  kNone,  // Views that interleave without sharing a byte included.
  kSome,
  kUnknown,  // The search is bounded, and strides made to defeat it can.
};

// Where a byte of a buffer is. It wraps rather than overflows, whatever a descriptor held.
inline uintptr_t Address(const void* buffer, int64_t offset) {
  return reinterpret_cast<uintptr_t>(buffer) + static_cast<uintptr_t>(offset);
}

inline bool Intersect(Extent a, const void* a_buffer, Extent b, const void* b_buffer) {
  return Address(a_buffer, a.begin) < Address(b_buffer, b.end) &&
         Address(b_buffer, b.begin) < Address(a_buffer, a.end);
}

// Each view is not empty, and lies in the buffer at the address beside it.
Overlap FindOverlap(const View& a, const void* a_buffer, const View& b, const void* b_buffer);

// Whether each element of `a` is the very bytes of the same element of `b`.
bool SameElements(const View& a, const void* a_buffer, const View& b, const void* b_buffer);

// Whether each stride clears all that the smaller ones reach, which proves that no element occurs twice.
bool ElementsAreDistinct(const View& view);

// Whether some element does occur twice. The view is not empty.
Overlap FindSelfOverlap(const View& view);

}  // namespace foothill
