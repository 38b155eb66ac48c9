#pragma once

#include <cstddef>
#include <cstdint>

#include "core/error.h"
#include "core/numbers.h"

namespace foothill {

// Lays out regions of scratch memory one after another, before there is any memory. The same calls give
// the same offsets, so one function can serve both for sizing a workspace and for carving it up.
class Arena {
 public:
  static constexpr int64_t kAlignment = 64;

  // The offset of a new region of `count` items of `width` bytes.
  int64_t Reserve(int64_t count, int64_t width) {
    int64_t bytes = 0;
    const bool overflows = __builtin_mul_overflow(count, width, &bytes) || bytes > kMostBytes - size_;
    Require(!overflows, "the workspace for these shapes would not fit in a 64-bit address space");
    const int64_t offset = size_;
    size_ += (bytes + kAlignment - 1) & -kAlignment;
    return offset;
  }

  template <class T>
  int64_t Reserve(int64_t count) {
    return Reserve(count, sizeof(T));
  }

  int64_t size() const { return size_; }

  // Gives up every region that was reserved since the arena had this size.
  void Rewind(int64_t size) { size_ = size; }

 private:
  static constexpr int64_t kMostBytes = int64_t{1} << 62;

  int64_t size_ = 0;
};

}  // namespace foothill
