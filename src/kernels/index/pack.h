#pragma once

#include <array>

#include "core/found_length.h"
#include "core/view.h"

namespace foothill {

// Writes something for each true element of `mask`, in row-major order and with no gaps, and zeros after
// that. No input shares memory with `out`.
struct PackKernel {
  enum class Result {
    kElements,          // The element of `source`.
    kCoordinates,       // [found, rank].
    kCoordinatesByAxis  // [rank, found].
  };

  // An output's descriptor, which the executor keeps alive.
  struct Listener {
    FoundLength* found = nullptr;
    int axis = 0;
  };

  View mask;    // BOOL.
  View source;  // Any type, of mask's shape. For coordinates it is `mask`.
  View out;     // 1-d, of source's type or for coordinates INT64. It has room for all, and may be empty.
  Result result;
  std::array<Listener, 2> listeners;
  int64_t slice_size = 1;  // The length that they are told is the count of true elements over this.

  void Declare(auto& uses) const {
    if (out.Count() > 0) uses.Write(out);
    uses.Read(mask);
    uses.Read(source);
  }
};

}  // namespace foothill
