#pragma once

#include "core/convert.h"
#include "core/view.h"

namespace foothill {

// out[i] = start + i * step, converted once to out's type.
struct RangeKernel {
  static constexpr TypeSet kTypes = kFloatingTypes | kIndexTypes;

  template <class T>
  FOOTHILL_HOST_DEVICE T Element(int64_t i) const {
    if (!integral) return Convert<T>(start + static_cast<double>(i) * step);
    // The element fits, but the product alone need not.
    const uint64_t wrapped =
        static_cast<uint64_t>(integer_start) + static_cast<uint64_t>(i) * static_cast<uint64_t>(integer_step);
    return Convert<T>(static_cast<int64_t>(wrapped));
  }

  View out;               // 1-d, of one of kTypes.
  bool integral = false;  // Exact, from the integer pair; otherwise product and sum in double, not fused.
  int64_t integer_start = 0;
  int64_t integer_step = 0;
  double start = 0;
  double step = 0;

  void Declare(auto& uses) const { uses.Write(out); }
};

}  // namespace foothill
