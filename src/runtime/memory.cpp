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
  // A mapping has no lease. Each queued task that names it has a share in `users` instead.
  bool is_mapping = false;
  std::shared_ptr<const void> users = nullptr;
  std::weak_ptr<std::shared_ptr<Lease>> graphs_share = {};
};

struct Usage {
  uint64_t live = 0;
  uint64_t held = 0;  // Freed, but named by queued work.
};

struct Ledger {
  static void AfterFork(void* owner) {
    auto& ledger = *static_cast<Ledger*>(owner);
    for (auto& [address, entry] : ledger.blocks) {
      entry.held_by_parent = entry.programs_share == nullptr || entry.lease.use_count() > 1;
      entry.users = nullptr;
    }
    for (auto& [device, usage] : ledger.usage) usage.held = 0;
  }

  // The part of what is held that no waiting would release.
  uint64_t HeldByGraphs(int device) {
    uint64_t bytes = 0;
    if (usage[device].held == 0) return bytes;
    for (const auto& [address, entry] : blocks) {
      const bool is_held = !entry.programs_share && !entry.held_by_parent && !entry.graphs_share.expired();
      if (is_held && entry.device == device) bytes += entry.bytes;
    }
    return bytes;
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

  // Gives the new memory to `adopt`, which releases it if it throws.
  void Fulfil(const std::function<void(void* memory)>& adopt) {
    if (AwaitQueuedWork([&] { return Try(adopt); })) return;
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION,
         "out of memory: {} bytes were asked for, but {} that were freed are still named by queued work, "
         "which has not moved for {} seconds; synchronize before freeing",
         bytes_, held_, kStallSeconds);
  }

 private:
  // False if it may succeed once held blocks have been released.
  bool Try(const std::function<void(void* memory)>& adopt) {
    if (!Reserve()) return false;
    try {
      if (void* memory = ActiveBackend().Allocate(device_, bytes_, huge_pages_)) {
        adopt(memory);
        return true;
      }
      if (held_ == HeldByAllGraphs())
        Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the system refused {} bytes", bytes_);
    } catch (...) {
      Unreserve();
      throw;
    }
    Unreserve();
    return false;
  }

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
    if (const uint64_t spare = capacity - usage.live - bytes_; usage.held > spare) {
      if (const uint64_t kept = ledger_.HeldByGraphs(device_); kept > spare) {
        Fail(ACL_ERROR_RT_MEMORY_ALLOCATION,
             "out of memory: {} bytes were asked for, but graphs still name {} that were freed; destroy them "
             "first",
             bytes_, kept);
      }
      return false;
    }
    usage.live += bytes_;
    return true;
  }

  uint64_t HeldByAllGraphs() {
    uint64_t bytes = 0;
    const auto lock = ledger_.mutex.Lock();
    for (const auto& [device, usage] : ledger_.usage) bytes += ledger_.HeldByGraphs(device);
    return bytes;
  }

  void Unreserve() {
    const auto lock = ledger_.mutex.Lock();
    ledger_.usage[device_].live -= bytes_;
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

std::shared_ptr<void> OwnPages(int device, void* memory, size_t bytes) {
  return {memory, [=](void* pages) { ActiveBackend().Release(device, pages, bytes); }};
}

// The bytes count as used from the time that `counted` is set.
struct OffMapBlock {
  ~OffMapBlock() {
    pages.reset();
    auto& ledger = Immortal<Ledger>();
    const auto lock = ledger.mutex.Lock();
    if (counted > 0) NoteMemoryUse(device, ledger.usage[device].live -= counted);
  }

  int device = 0;
  size_t counted = 0;
  std::shared_ptr<void> pages;
};

}  // namespace

void* AllocateMemory(int device, size_t bytes, bool huge_pages) {
  auto& ledger = Immortal<Ledger>();
  void* block = nullptr;
  Request(device, bytes, huge_pages).Fulfil([&](void* memory) {
    const auto lease = std::make_shared<Lease>(OwnPages(device, memory, bytes));
    if (Observer* observer = ActiveObserver()) observer->Allocated(memory, bytes, device);
    const auto lock = ledger.mutex.Lock();
    ledger.blocks.emplace(Address(memory, 0), Entry{bytes, device, lease, lease});
    NoteMemoryUse(device, ledger.usage[device].live);
    block = memory;
  });
  return block;
}

std::shared_ptr<void> AllocateOffMap(int device, size_t bytes) {
  auto& ledger = Immortal<Ledger>();
  const auto block = std::make_shared<OffMapBlock>();
  block->device = device;
  Request(device, bytes, /*huge_pages=*/false).Fulfil([&](void* memory) {
    block->pages = OwnPages(device, memory, bytes);
    block->counted = bytes;
    const auto lock = ledger.mutex.Lock();
    NoteMemoryUse(device, ledger.usage[device].live);
  });
  return {block, block->pages.get()};
}

void AddMapping(void* address, size_t bytes, int device) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  ledger.blocks.emplace(
      Address(address, 0),
      Entry{.bytes = bytes, .device = device, .lease = {}, .programs_share = nullptr, .is_mapping = true});
}

bool RemoveMappingIfUnused(void* address) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  if (ledger.blocks.at(Address(address, 0)).users.use_count() > 1) return false;
  ledger.blocks.erase(Address(address, 0));
  return true;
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
              if (entry.programs_share || entry.is_mapping) found = {begin, entry.bytes, entry.device};
            });
  return found;
}

void HoldBlocks(std::span<const AddressRange> ranges, Holds& holds) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  for (const AddressRange range : ranges) {
    ForEachIn(ledger.blocks, range, [&](uintptr_t /*begin*/, Entry& entry) {
      if (entry.is_mapping && !entry.users) entry.users = std::make_shared<char>();
      // The room comes first, so that no share is dropped under the lock.
      std::shared_ptr<const void>& hold = holds.emplace_back();
      hold = entry.is_mapping ? entry.users : entry.lease.lock();
    });
  }
}

void HoldBlocksForGraph(AddressRange range, Holds& holds) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  ForEachIn(ledger.blocks, range, [&](uintptr_t /*begin*/, Entry& entry) {
    if (entry.is_mapping) return;
    std::shared_ptr<const void>& hold = holds.emplace_back();
    auto share = entry.graphs_share.lock();
    if (!share) {
      entry.graphs_share = share = std::make_shared<std::shared_ptr<Lease>>();
      *share = entry.lease.lock();
    }
    hold = std::move(share);
  });
}

bool IsInMappings(AddressRange range) {
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  uintptr_t reached = range.begin;
  ForEachIn(ledger.blocks, range, [&](uintptr_t begin, const Entry& entry) {
    if (entry.is_mapping && begin <= reached) reached = begin + entry.bytes;
  });
  return reached >= range.end;
}

MemoryInfo DeviceMemory(int device) {
  const MemoryInfo info = ActiveBackend().Memory(device);
  auto& ledger = Immortal<Ledger>();
  const auto lock = ledger.mutex.Lock();
  return {std::min(info.free, Capacity(info) - ledger.usage[device].live - ledger.HeldByGraphs(device)),
          Capacity(info)};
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
