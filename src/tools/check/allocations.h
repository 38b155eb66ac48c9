// Live and lately freed memory, and the unfinished work that uses it.
#pragma once

#include <deque>
#include <map>
#include <vector>

#include "tools/check/call.h"
#include "tools/check/order.h"
#include "tools/check/written.h"

namespace foothill::check {

// One access of a queued call.
struct Use {
  uintptr_t begin;
  uintptr_t end;
  TaskId task;
  SharedCall call;
  const Access* access;  // One of the call's.
};

struct Allocation {
  // Keeps a use, in the place of earlier ones that it makes redundant. To bound the memory kept, it may
  // forget old ones that are unfinished; it returns how many.
  size_t Remember(Use use, const HappensBefore& order);

  // The finding, with this for its memory.
  Finding Named(Finding finding) const;

  // The first address in [from, to) that has no memory, or `to`.
  uintptr_t FirstUnmapped(uintptr_t from, uintptr_t to) const;

  uintptr_t begin;
  uintptr_t end;
  int device;
  SharedCall made_by;
  bool is_registered = false;
  SharedCall freed_by = nullptr;
  std::vector<Use> uses = {};  // Oldest first. Some may have finished.
  Written written = {};        // Only of device memory, since the host writes its own unseen.
  // A reservation is one allocation, since a tensor may span its mappings. These go from begin to end.
  std::optional<std::map<uintptr_t, uintptr_t>> mappings = {};
};

class Allocations {
 public:
  void Add(void* memory, size_t bytes, int device, SharedCall call);

  // Keeps the allocation in quarantine for a while, so that a later use of its address is known for what it
  // is. It keeps the pages for as long.
  void Free(Allocation& allocation, SharedCall call, std::shared_ptr<void> pages);

  void Reserve(void* start, size_t bytes, SharedCall call);
  void Unreserve(void* start) { by_address_.erase(Address(start, 0)); }

  // Registered memory is an allocation of its own, unless it lies in one.
  void Register(void* memory, size_t bytes, bool mapped, SharedCall call);
  void Unregister(void* memory);
  bool IsMapped(uintptr_t address) const;

  // The lowest allocation that holds any of [begin, end), or null.
  Allocation* Find(uintptr_t begin, uintptr_t end);

  const std::map<uintptr_t, Allocation>& all() const { return by_address_; }

 private:
  std::map<uintptr_t, Allocation> by_address_;
  std::deque<std::pair<uintptr_t, std::shared_ptr<void>>> freed_;  // Oldest first.
  std::map<uintptr_t, uintptr_t> mapped_;                          // From each range's begin to its end.
  size_t freed_bytes_ = 0;
};

}  // namespace foothill::check
