// The one map of addresses: device memory, page-locked host memory, and the mappings of virtual memory.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>

#include "runtime/backend.h"

namespace foothill {

// `device` may be kHost. If the room is taken by freed blocks that queued work still names, it waits for
// them.
void* AllocateMemory(int device, size_t bytes, bool huge_pages);

// Waits for nothing. The memory counts as free at once, but its pages stay until the queued tasks that name
// it have finished: a program that frees too early is wrong, but must not crash.
void FreeMemory(void* memory, bool host);

// Device memory that counts as used for as long as it lives, but is not on the map.
std::shared_ptr<void> AllocateOffMap(int device, size_t bytes);

// A mapping is a block whose memory is counted elsewhere. It cannot be removed while queued work names it.
void AddMapping(void* address, size_t bytes, int device);
bool RemoveMappingIfUnused(void* address);

struct MemoryBlock {
  bool Holds(const void* address, size_t count) const {
    const uintptr_t offset = Address(address, 0) - begin;
    return offset < bytes && count <= bytes - offset;
  }

  uintptr_t begin;
  size_t bytes;
  int device;  // Or kHost.
};

// The live one that holds the address.
std::optional<MemoryBlock> FindBlock(const void* address);

struct AddressRange {
  uintptr_t begin;
  uintptr_t end;
};

// Calls visit(address, value) for each entry that has a byte in the range. The map is by address, and a value
// has `bytes`.
template <class Map, class Visit>
void ForEachIn(Map& map, AddressRange range, const Visit& visit) {
  auto entry = map.upper_bound(range.begin);
  if (entry != map.begin() && range.begin - std::prev(entry)->first < std::prev(entry)->second.bytes) --entry;
  for (; entry != map.end() && entry->first < range.end; ++entry) visit(entry->first, entry->second);
}

// Adds a hold on each block, live or freed, that has a byte in any of them.
void HoldBlocks(std::span<const AddressRange> ranges, Holds& holds);
// The same, except for mappings. No allocation waits for these holds.
void HoldBlocksForGraph(AddressRange range, Holds& holds);

bool IsInMappings(AddressRange range);

MemoryInfo DeviceMemory(int device);

// Waits until queued work has made `done` true. It gives up once no kernel or copy has run for kStallSeconds,
// since the work may be waiting for this very thread.
inline constexpr int kStallSeconds = 10;
bool AwaitQueuedWork(const std::function<bool()>& done);

}  // namespace foothill
