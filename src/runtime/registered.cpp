#include "runtime/registered.h"

#include <map>

#include "runtime/observer.h"
#include "runtime/once.h"

namespace foothill {
namespace {

struct Registration {
  size_t bytes;
  bool mapped;
  bool was_locked;                   // It lies in a block of ours.
  std::shared_ptr<const void> hold;  // Each queued task that names the memory has a share.
};

struct Registry {
  // The parent's work will never finish here, so the shares of its tasks must not count.
  static void AfterFork(void* owner) {
    for (auto& [address, registration] : static_cast<Registry*>(owner)->all) registration.hold = nullptr;
  }

  std::optional<Registration> Holding(const void* address, size_t bytes) {
    const auto lock = mutex.Lock();
    std::optional<Registration> found;
    ForEachIn(all, {Address(address, 0), Address(address, 1)}, [&](uintptr_t begin, const Registration& one) {
      if (MemoryBlock{begin, one.bytes, kHost}.Holds(address, bytes)) found = one;
    });
    return found;
  }

  std::map<uintptr_t, Registration> all;
  ForkSafeMutex mutex{AfterFork, this};
};

}  // namespace

void RegisterMemory(int device, void* memory, size_t bytes, bool mapped) {
  const AddressRange range{Address(memory, 0), Address(memory, 0) + bytes};
  if (range.begin % kHostPage != 0)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "ptr is {}; expected a multiple of {}", memory, kHostPage);
  if (bytes > PTRDIFF_MAX || range.end < range.begin)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "size is {}, which overflows a 64-bit address space", bytes);
  const std::optional<MemoryBlock> block = FindBlock(memory);
  if (block && block->device != kHost) Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is device memory", memory);
  if (block && !block->Holds(memory, bytes))
    Fail(ACL_ERROR_RT_PARAM_INVALID, "size is {}, which reaches past a block of {} bytes", bytes,
         block->bytes);

  auto& registry = Immortal<Registry>();
  Lock lock = registry.mutex.Lock();
  ForEachIn(registry.all, range, [&](uintptr_t begin, const Registration& other) {
    Fail(ACL_ERROR_RT_PARAM_INVALID,
         "the memory overlaps the {} bytes at {:#x}, which are registered already", other.bytes, begin);
  });
  registry.all.emplace(range.begin, Registration{bytes, mapped, block.has_value(), nullptr});
  lock.unlock();
  try {
    if (Observer* observer = ActiveObserver()) observer->Registered(memory, bytes, mapped);
    if (!block) ActiveBackend().Register(device, memory, bytes);
  } catch (...) {
    if (Observer* observer = ActiveObserver()) observer->Unregistered(memory);
    lock.lock();
    registry.all.erase(range.begin);
    throw;
  }
}

void UnregisterMemory(void* memory) {
  auto& registry = Immortal<Registry>();
  bool was_locked = false;
  const auto remove_if_unused = [&] {
    const auto lock = registry.mutex.Lock();
    const auto found = registry.all.find(Address(memory, 0));
    if (found == registry.all.end())
      Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is not the start of registered memory", memory);
    was_locked = found->second.was_locked;
    if (!was_locked && found->second.hold.use_count() > 1) return false;
    registry.all.erase(found);
    return true;
  };
  if (!AwaitQueuedWork(remove_if_unused)) {
    Fail(ACL_ERROR_RT_PARAM_INVALID,
         "{} is named by queued work, which has not moved for {} seconds; synchronize first", memory,
         kStallSeconds);
  }
  if (Observer* observer = ActiveObserver()) observer->Unregistered(memory);
  if (!was_locked) ActiveBackend().Unregister(memory);
}

void ForgetRegistrationsIn(const MemoryBlock& block) {
  auto& registry = Immortal<Registry>();
  const auto lock = registry.mutex.Lock();
  registry.all.erase(registry.all.lower_bound(block.begin),
                     registry.all.lower_bound(block.begin + block.bytes));
}

bool IsRegistered(const void* address, size_t bytes) {
  return Immortal<Registry>().Holding(address, bytes).has_value();
}

bool IsMapped(const void* address) {
  const std::optional<Registration> found = Immortal<Registry>().Holding(address, 1);
  return found && found->mapped;
}

void HoldRegistrations(std::span<const AddressRange> ranges, Holds& holds) {
  auto& registry = Immortal<Registry>();
  const auto lock = registry.mutex.Lock();
  for (const AddressRange range : ranges) {
    ForEachIn(registry.all, range, [&](uintptr_t /*begin*/, Registration& registration) {
      if (!registration.hold) registration.hold = std::make_shared<char>();
      holds.push_back(registration.hold);
    });
  }
}

}  // namespace foothill
