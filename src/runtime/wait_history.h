// What each stream has been told to wait for, so that a cycle of waits is found as it closes.
#pragma once

#include <deque>

#include "runtime/backend.h"

namespace foothill {

// One stream's. The callers share one lock.
class WaitHistory {
 public:
  void Add(const std::shared_ptr<Marker>& awaited);

  // Of all that were ever added.
  uint64_t count() const { return forgotten_ + awaited_.size(); }

  // Whether `marker` cannot be reached before `other` is, by waits on any number of streams.
  static bool ComesAfter(const Marker& marker, const Marker& other);

 private:
  std::deque<std::weak_ptr<Marker>> awaited_;  // A wait keeps its marker alive until it has ended.
  uint64_t forgotten_ = 0;
};

}  // namespace foothill
