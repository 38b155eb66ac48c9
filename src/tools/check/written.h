#pragma once

#include <map>

#include "tools/check/call.h"

namespace foothill::check {

// The bytes of an allocation that something has written.
class Written {
 public:
  enum class Share { kNone, kSome, kAll };

  void Add(uintptr_t begin, uintptr_t end);
  void Remove(uintptr_t begin, uintptr_t end);

  // Where a view is too intricate to follow, both err toward its bytes having been written.
  void Add(const Access& access);
  Share ShareOf(const Access& access) const;

 private:
  std::map<uintptr_t, uintptr_t> runs_;  // From each one's begin to its end. No two touch.
};

}  // namespace foothill::check
