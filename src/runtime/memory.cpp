#include "runtime/memory.h"

#include <map>
#include <thread>

#include "runtime/observer.h"
#include "runtime/once.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

// Keeps a block in the ledger. The program has one share in it, and so has each queued task that names it.
struct Lease {
  explicit Lease(std::shared_ptr<void> memory) : pages(std::move(memory)) {}
  ~Lease();
  Lease(const Lease&) = delete;
  Lease& operator=(const Lease&) = delete;

  std::shared_ptr<void> pages;
};

struct Entry {
  size_t bytes;
  int device;
  std::weak_ptr<Lease> lease;
  std::shared_ptr<Lease> programs_share;  // Null once the block is freed.
  bool held_by_parent = false;            // By work from before a fork, which will never finish here.
};

struct Usage {
  uint64_t live = 0;
  uint64_t held = 0;  // Freed, but named by queued work.
};

struct Ledger {
  static void AfterFork(void* owner) {
    auto& ledger = *static_cast<Ledger*>(owner);
    for (auto& [address, entry] : ledger.blocks)
      entry.held_by_parent = entry.programs_share == nullptr || entry.lease.use_count() > 1;
    for (auto& [device, usage] : ledger.usage) usage.held = 0;
  }

  std::map<uintptr_t, Entry> blocks;
  std::map<int, Usage> usage;  // By device.
  ForkSafeMutex mutex{AfterFork, this};
};

// The entry goes before the pages, whose address may be given out again at once, and their count after.
Lease::~Lease() {
  auto& ledger = Immortal<Ledger>();
  Lock lock = ledger.mutex.Lock();
  const auto node = ledger.blocks.extract(Address(pages.get(), 0));
  lock.unlock();
  pages.reset();
  if (node.empty() || node.mapped().held_by_parent) return;
  lock.lock();
  ledger.usage[node.mapped().device].held -= node.mapped().bytes;
}

void NoteMemoryUse(int device, uint64_t bytes) {
  if (Observer* observer = ActiveObserver()) observer->MemoryInUse(device, bytes);
}

uint64_t Capacity(const MemoryInfo& info) { return GetSettings().memory_bytes.value_or(info.total); }

class Request {
 public:
  Request(int device, size_t bytes, bool huge_pages)
      : device_(device), bytes_(bytes), huge_pages_(huge_pages) {}

  // Null if it may succeed once held blocks have been released.
  void* Try() {
    if (!Reserve()) return nullptr;
    try {
      if (void* memory = ActiveBackend().Allocate(device_, bytes_, huge_pages_)) return Enter(memory);
      if (held_ == 0)
        Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the system refused {} bytes", bytes_);
    } catch (...) {
      Unreserve();
      throw;
    }
    Unreserve();
    return nullptr;
  }

  [[noreturn]] void GiveUp() const {
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION,
         "out of memory: {} bytes were asked for, but {} that were freed are still named by queued work, "
         "which "
         "has not moved for {} seconds; synchronize before freeing",
         bytes_, held_, kStallSeconds);
  }

 private:
  // Counts the bytes as used before they exist, so that two threads cannot both take the last of them.
  bool Reserve() {
    const MemoryInfo info = ActiveBackend().Memory(device_);
    const uint64_t capacity = device_ == kHost ? info.total : Capacity(info);
    const auto lock = ledger_.mutex.Lock();
    Usage& usage = ledger_.usage[device_];
    if (bytes_ > capacity - usage.live) {
      const std::string place = device_ == kHost ? "the host" : fmt::format("device {}", device_);
      Fail(ACL_ERROR_RT_MEMORY_ALLOCATION,
           "out of memory: {} bytes were asked for, but {} has {} of {} free{}", bytes_, place,
           capacity - usage.live, capacity,
           capacity != info.total ? " (the limit is FOOTHILL_MEMORY_MB)" : "");
    }
    held_ = 0;
    for (const auto& [device, each] : ledger_.usage) held_ += each.held;
    if (usage.held > capacity - usage.live - bytes_) return false;
    usage.live += bytes_;
    return true;
  }

  void Unreserve() {
    const auto lock = ledger_.mutex.Lock();
    ledger_.usage[device_].live -= bytes_;
  }

  void* Enter(void* memory) {
    const auto release = [device = device_, bytes = bytes_](void* pages) {
      ActiveBackend().Release(device, pages, bytes);
    };
    const auto lease = std::make_shared<Lease>(std::shared_ptr<void>(memory, release));
    if (Observer* observer = ActiveObserver()) observer->Allocated(memory, bytes_, device_);
    const auto lock = ledger_.mutex.Lock();
    ledger_.blocks.emplace(Address(memory, 0), Entry{bytes_, device_, lease, lease});
    NoteMemoryUse(device_, ledger_.usage[device_].live);
    return memory;
  }

  Ledger& ledger_ = Immortal<Ledger>();
  int device_;
  size_t bytes_;
  bool huge_pages_;
  uint64_t held_ = 0;  // On all devices, which may share the system's memory.
};

Entry* FindLive(Ledger& ledger, const void* memory) {
  const auto found = ledger.blocks.find(Address(memory, 0));
  return found != ledger.blocks.end() && found->second.programs_share ? &found->second : nullptr;
}

std::shared_ptr<void> PagesOf(Ledger& ledger, const void* memory) {
  const auto lock = ledger.mutex.Lock();
  const Entry* entry = FindLive(ledger, memory);
  return entry != nullptr ? entry->programs_share->pages : nullptr;
}

}  // namespace

void* AllocateMemory(int device, size_t bytes, bool huge_pages) {
  Request request(device, bytes, huge_pages);
  void* memory = nullptr;
  if (!AwaitQueuedWork([&] { return (memory = request.Try()) != nullptr; })) request.GiveUp();
  return memory;
}

void FreeMemory(void* memory, bool host) {
  ActiveBackend().Advance();
  auto& ledger = Immortal<Ledger>();
  if (Observer* observer = ActiveObserver()) observer->Freeing(memory, host, PagesOf(ledger, memory));
  std::shared_ptr<Lease> share;  // It outlives the lock.
  const auto lock = ledger.mutex.Lock();
  Entry* entry = FindLive(ledger, memory);
  if (entry == nullptr) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "{} has been freed already, or is not an address that {} returned",
         memory, host ? "aclrtMallocHost" : "aclrtMalloc");
  }
  if (host != (entry->device == kHost)) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is {}", memory,
         host ? "device memory; free it with aclrtFree" : "host memory; free it with aclrtFreeHost");
  }
  share.swap(entry->programs_share);
  Usage& usage = ledger.usage[entry->device];
  usage.live -= entry->bytes;
  if (!entry->held_by_parent) usage.held += entry->bytes;
  NoteMemoryUse(entry->device, usage.live);
}

std::optional<MemoryBlock> FindBlock(const void* address) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  std::optional<MemoryBlock> found;
  ForEachIn(ledger.blocks, {Address(address, 0), Address(address, 1)},
            [&](uintptr_t begin, const Entry& entry) {
              if (entry.programs_share) found = {begin, entry.bytes, entry.device};
            });
  return found;
}

void HoldBlocks(std::span<const AddressRange> ranges, Holds& holds) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  for (const AddressRange range : ranges) {
    ForEachIn(ledger.blocks, range, [&](uintptr_t /*begin*/, const Entry& entry) {
      // The room comes first, so that no share is dropped under the lock.
      std::shared_ptr<const void>& hold = holds.emplace_back();
      hold = entry.lease.lock();
    });
  }
}

MemoryInfo DeviceMemory(int device) {
  const MemoryInfo info = ActiveBackend().Memory(device);
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  return {std::min(info.free, Capacity(info) - ledger.usage[device].live), Capacity(info)};
}

bool AwaitQueuedWork(const std::function<bool()>& done) {
  Deadline deadline;
  for (;; std::this_thread::sleep_for(std::chrono::microseconds(200))) {
    const bool moving = ActiveBackend().Advance();
    if (done()) return true;
    if (moving || !deadline) deadline = Clock::now() + std::chrono::seconds(kStallSeconds);
    if (Clock::now() > *deadline) return false;
  }
}

}  // namespace foothill
