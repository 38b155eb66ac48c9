#pragma once

#include <algorithm>

#include "kernels/windows/windows.h"

namespace foothill::cpu {

// Windows [begin, end) along an axis.
struct WindowSpan {
  int64_t count() const { return end - begin; }

  int64_t begin;
  int64_t end;
};

// Those of `among` whose tap lies in [0, length). If there are none, it is still within `among`.
inline WindowSpan WhereTapIsInside(const Window& window, int64_t tap, int64_t length, WindowSpan among) {
  const auto first_reaching = [&](int64_t position) {
    const int64_t distance = std::max<int64_t>(position - window.Position(0, tap), 0);
    return std::clamp(window.stride == 1 ? distance : CeilDiv(distance, window.stride), among.begin,
                      among.end);
  };
  return {first_reaching(0), first_reaching(length)};
}

}  // namespace foothill::cpu
