#include "runtime/memory.h"

#include <atomic>
#include <list>
#include <map>
#include <vector>

#include "runtime/fork_safe_mutex.h"
#include "runtime/immortal.h"
#include "runtime/observer.h"
#include "runtime/settings.h"
#include "runtime/stream.h"

namespace foothill {
namespace {

struct Allocation {
  size_t bytes;
  int device;
};

struct FreedAllocation {
  void* memory;
  int device;
  std::vector<std::shared_ptr<Marker>> earlier_work;
};

struct Ledger {
  ForkSafeMutex mutex;
  std::map<const void*, Allocation> live;
  std::map<int, uint64_t> used;  // By device.
  std::list<FreedAllocation> freed;
  std::atomic<bool> any_freed = false;  // Spares each synchronize the lock.
};

void NoteMemoryUse(int device, uint64_t bytes) {
  if (Observer* observer = ActiveObserver()) observer->MemoryInUse(device, bytes);
}

uint64_t Capacity(const MemoryInfo& info) { return GetSettings().memory_bytes.value_or(info.total); }

// Counts the bytes as used before they exist, so that two threads cannot both take the last of them.
void Reserve(Ledger& ledger, int device, size_t bytes) {
  const MemoryInfo info = ActiveBackend().Memory(device);
  const uint64_t capacity = device == kHost ? info.total : Capacity(info);
  const auto lock = ledger.mutex.Lock();
  uint64_t& used = ledger.used[device];
  if (bytes > capacity - used) {
    const std::string place = device == kHost ? "the host" : fmt::format("device {}", device);
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: {} bytes were asked for, but {} has {} of {} free{}",
         bytes, place, capacity - used, capacity,
         capacity != info.total ? " (the limit is FOOTHILL_MEMORY_MB)" : "");
  }
  used += bytes;
}

}  // namespace

void* AllocateMemory(int device, size_t bytes, bool huge_pages) {
  ReleaseFreedMemory();
  auto& ledger = Immortal<Ledger>();
  Reserve(ledger, device, bytes);
  void* memory = nullptr;
  try {
    memory = ActiveBackend().Allocate(device, bytes, huge_pages);
    if (memory == nullptr)
      Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the system refused {} bytes", bytes);
    if (Observer* observer = ActiveObserver()) observer->Allocated(memory, bytes, device);
    const auto lock = ledger.mutex.Lock();
    ledger.live.emplace(memory, Allocation{bytes, device});
    NoteMemoryUse(device, ledger.used[device]);
  } catch (...) {
    if (memory != nullptr) ActiveBackend().Release(device, memory);
    const auto lock = ledger.mutex.Lock();
    ledger.used[device] -= bytes;
    throw;
  }
  return memory;
}

void FreeMemory(void* memory, bool host) {
  auto& ledger = Immortal<Ledger>();
  auto earlier_work = MarkUnfinishedWork();
  if (Observer* observer = ActiveObserver()) {
    if (auto quarantine = observer->Freeing(memory, host)) earlier_work.push_back(std::move(quarantine));
  }
  {
    const auto lock = ledger.mutex.Lock();
    const auto found = ledger.live.find(memory);
    if (found == ledger.live.end()) {
      Fail(ACL_ERROR_RT_PARAM_INVALID, "{} has been freed already, or is not an address that {} returned",
           memory, host ? "aclrtMallocHost" : "aclrtMalloc");
    }
    const Allocation block = found->second;
    if (host != (block.device == kHost)) {
      Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is {}", memory,
           host ? "device memory; free it with aclrtFree" : "host memory; free it with aclrtFreeHost");
    }
    ledger.freed.push_back({memory, block.device, std::move(earlier_work)});
    ledger.any_freed = true;
    ledger.used[block.device] -= block.bytes;
    NoteMemoryUse(block.device, ledger.used[block.device]);
    ledger.live.erase(found);
  }
  ReleaseFreedMemory();
}

void ReleaseFreedMemory() {
  auto& ledger = Immortal<Ledger>();
  if (!ledger.any_freed) return;
  std::list<FreedAllocation> unused;
  {
    const auto lock = ledger.mutex.Lock();
    // A later block waits for all that an earlier one does, so the first that is not ready ends the search.
    const auto first_busy =
        std::find_if(ledger.freed.begin(), ledger.freed.end(), [](const FreedAllocation& block) {
          return !std::all_of(block.earlier_work.begin(), block.earlier_work.end(),
                              [](const auto& work) { return work->Reached(); });
        });
    unused.splice(unused.end(), ledger.freed, ledger.freed.begin(), first_busy);
    ledger.any_freed = !ledger.freed.empty();
  }
  for (const FreedAllocation& block : unused) ActiveBackend().Release(block.device, block.memory);
}

std::optional<int> DeviceOf(const void* address) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  const auto after = ledger.live.upper_bound(address);
  if (after == ledger.live.begin()) return std::nullopt;
  const auto& [memory, block] = *std::prev(after);
  const uintptr_t offset = reinterpret_cast<uintptr_t>(address) - reinterpret_cast<uintptr_t>(memory);
  return offset < block.bytes ? std::optional(block.device) : std::nullopt;
}

MemoryInfo DeviceMemory(int device) {
  const MemoryInfo info = ActiveBackend().Memory(device);
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  return {std::min(info.free, Capacity(info) - ledger.used[device]), Capacity(info)};
}

}  // namespace foothill
