// Whether two views share memory.
#pragma once

#include "core/view.h"

namespace foothill {

enum class Overlap {
  kNone,     // Views that interleave without sharing a byte included.
  kSome,
  kUnknown,  // The search is bounded, and strides made to defeat it can.
};

// Each view is not empty, and lies in the buffer at the address beside it.
Overlap FindOverlap(const View& a, const void* a_buffer, const View& b, const void* b_buffer);

// Whether each element of `a` is the very bytes of the same element of `b`.
bool SameElements(const View& a, const void* a_buffer, const View& b, const void* b_buffer);

}  // namespace foothill
