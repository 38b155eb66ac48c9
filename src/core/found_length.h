#pragma once

#include <atomic>
#include <cstdint>

namespace foothill {

// The length of one axis of a result whose size depends on the data. A kernel leaves it in the output's
// descriptor, where the program reads it after a wait.
struct FoundLength {
  static constexpr int64_t kUnknown = -1;

  std::atomic<int> axis = 0;
  std::atomic<int64_t> length = kUnknown;
};

}  // namespace foothill
