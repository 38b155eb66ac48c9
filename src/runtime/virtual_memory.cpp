// A mapping has pages of its own. A handle's block stands for them in the device's count, and stays untouched
// unless it has to keep their bytes from one mapping to the next. Memory that is really shared between two
// places would be shared with a forked child too.
#include "runtime/virtual_memory.h"

#include <map>
#include <utility>

#include "runtime/handle_table.h"
#include "runtime/memory.h"
#include "runtime/observer.h"
#include "runtime/once.h"

namespace foothill {
namespace {

struct Physical {
  int device;
  size_t bytes;
  std::shared_ptr<void> block;
  bool block_has_the_bytes = false;
  void* mapped_at = nullptr;
};

struct Mapping {
  size_t bytes;
  std::shared_ptr<Physical> memory;
  aclrtDrvMemHandle handle;
};

struct Reservation {
  size_t bytes;
  std::map<uintptr_t, Mapping> mappings = {};
};

auto& Handles() { return Immortal<HandleTable<Physical, HandleKind::kPhysicalMemory>>(); }

std::shared_ptr<Physical> RequireLive(std::shared_ptr<Physical> memory) {
  if (!memory)
    Fail(ACL_ERROR_RT_INVALID_HANDLE,
         "the handle has been freed, or is not one that aclrtMallocPhysical gave");
  return memory;
}

// Its lock guards each Physical too.
struct AddressSpace {
  Reservation* Holding(const void* address, size_t bytes) {
    Reservation* found = nullptr;
    ForEachIn(reservations, {Address(address, 0), Address(address, 1)},
              [&](uintptr_t begin, Reservation& one) {
                if (MemoryBlock{begin, one.bytes, 0}.Holds(address, bytes)) found = &one;
              });
    return found;
  }

  std::map<uintptr_t, Mapping>& MappingsWith(void* start) {
    Reservation* reservation = Holding(start, 1);
    if (reservation == nullptr || !reservation->mappings.contains(Address(start, 0)))
      Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is not the start of a mapping", start);
    return reservation->mappings;
  }

  std::map<uintptr_t, Reservation> reservations;
  ForkSafeMutex mutex;
};

void RequireAligned(const void* address, const char* name) {
  if (Address(address, 0) % Pages::kGranularity != 0) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is {}; expected a multiple of the granularity, {}", name, address,
         Pages::kGranularity);
  }
}

void RequireRoomFor(const Physical& memory, void* address, Reservation& reservation) {
  ForEachIn(reservation.mappings, {Address(address, 0), Address(address, 0) + memory.bytes},
            [](uintptr_t begin, const Mapping& other) {
              Fail(ACL_ERROR_RT_PARAM_INVALID, "the {} bytes at {:#x} are mapped already", other.bytes,
                   begin);
            });
  if (reservation.mappings.empty()) return;
  if (const int device = reservation.mappings.begin()->second.memory->device; device != memory.device) {
    Fail(ACL_ERROR_RT_PARAM_INVALID,
         "the handle is on device {}, but the reservation has memory of device {}", memory.device, device);
  }
}

// A granule at a time, and none that is all zeros, so that the bytes never take twice their room.
void MoveBytes(void* to, void* from, size_t bytes) {
  Pages& pages = ActiveBackend().VirtualPages();
  pages.Clear(to, bytes);
  for (size_t at = 0; at < bytes; at += Pages::kGranularity) {
    char* granule = static_cast<char*>(pages.Touchable(from)) + at;
    if (granule[0] != 0 || std::memcmp(granule, granule + 1, Pages::kGranularity - 1) != 0)
      std::memcpy(static_cast<char*>(pages.Touchable(to)) + at, granule, Pages::kGranularity);
    pages.Clear(static_cast<char*>(from) + at, Pages::kGranularity);
  }
}

}  // namespace

aclrtDrvMemHandle AllocatePhysical(int device, size_t bytes) {
  auto memory = std::make_shared<Physical>(Physical{device, bytes, AllocateOffMap(device, bytes)});
  return NoteCreated("physical memory handle", Handles().Add(std::move(memory)));
}

void FreePhysical(aclrtDrvMemHandle handle) {
  RequireLive(Handles().Remove(handle));
  NoteDestroyed(handle);
}

void* ReserveAddresses(size_t bytes, void* wanted) {
  RequireAligned(wanted, "expectPtr");
  if (bytes > PTRDIFF_MAX / 2)
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "size is {}, which is more than any address space holds", bytes);
  bytes = RoundUp(static_cast<int64_t>(bytes), Pages::kGranularity);
  auto& space = Immortal<AddressSpace>();
  Pages& pages = ActiveBackend().VirtualPages();
  void* start = pages.Reserve(bytes, wanted);
  try {
    if (Observer* observer = ActiveObserver()) observer->Reserved(start, bytes);
    const auto lock = space.mutex.Lock();
    space.reservations.emplace(Address(start, 0), Reservation{bytes});
  } catch (...) {
    if (Observer* observer = ActiveObserver()) observer->Unreserved(start);
    pages.Unreserve(start, bytes);
    throw;
  }
  return start;
}

void ReleaseAddresses(void* start) {
  auto& space = Immortal<AddressSpace>();
  Lock lock = space.mutex.Lock();
  const auto found = space.reservations.find(Address(start, 0));
  if (found == space.reservations.end()) {
    Fail(ACL_ERROR_RT_PARAM_INVALID,
         "{} has been released already, or is not an address that aclrtReserveMemAddress returned", start);
  }
  if (const auto& mappings = found->second.mappings; !mappings.empty()) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "the reservation still has a mapping at {:#x}; unmap it first",
         mappings.begin()->first);
  }
  const size_t bytes = space.reservations.extract(found).mapped().bytes;
  lock.unlock();
  if (Observer* observer = ActiveObserver()) observer->Unreserved(start);
  ActiveBackend().VirtualPages().Unreserve(start, bytes);
}

void MapMemory(void* address, size_t bytes, aclrtDrvMemHandle handle) {
  const auto memory = RequireLive(Handles().Find(handle));
  if (bytes != memory->bytes)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "size is {}, but the handle has {} bytes", bytes, memory->bytes);
  RequireAligned(address, "virPtr");
  Pages& pages = ActiveBackend().VirtualPages();
  Observer* observer = ActiveObserver();
  auto& space = Immortal<AddressSpace>();
  const auto lock = space.mutex.Lock();
  Reservation* reservation = space.Holding(address, bytes);
  if (reservation == nullptr)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "the {} bytes at {} are not inside a reservation", bytes, address);
  if (memory->mapped_at != nullptr)
    Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the handle is mapped at {}; unmap it first", memory->mapped_at);
  RequireRoomFor(*memory, address, *reservation);
  try {
    pages.Commit(address, bytes);
    reservation->mappings.emplace(Address(address, 0), Mapping{bytes, memory, handle});
    if (observer != nullptr) observer->Mapped(address, bytes, memory->device, memory->block_has_the_bytes);
    AddMapping(address, bytes, memory->device);
  } catch (...) {
    if (observer != nullptr) observer->Unmapped(address);
    reservation->mappings.erase(Address(address, 0));
    pages.Decommit(address, bytes);
    throw;
  }
  if (memory->block_has_the_bytes) MoveBytes(address, memory->block.get(), bytes);
  memory->mapped_at = address;
}

void UnmapMemory(void* address) {
  Observer* observer = ActiveObserver();
  auto& space = Immortal<AddressSpace>();
  std::shared_ptr<Physical> memory;  // It outlives the lock.
  bool observed = false;
  const auto unmap_if_unused = [&] {
    const auto lock = space.mutex.Lock();
    auto& mappings = space.MappingsWith(address);
    const Mapping& mapping = mappings.at(Address(address, 0));
    if (observer != nullptr && !std::exchange(observed, true)) observer->Unmapping(address, mapping.bytes);
    if (!RemoveMappingIfUnused(address)) return false;
    memory = mapping.memory;
    memory->block_has_the_bytes = Handles().Find(mapping.handle) != nullptr;
    if (memory->block_has_the_bytes) MoveBytes(memory->block.get(), address, memory->bytes);
    ActiveBackend().VirtualPages().Decommit(address, memory->bytes);
    memory->mapped_at = nullptr;
    mappings.erase(Address(address, 0));
    if (observer != nullptr) observer->Unmapped(address);
    return true;
  };
  if (AwaitQueuedWork(unmap_if_unused)) return;
  Fail(ACL_ERROR_RT_PARAM_INVALID,
       "{} is named by queued work, which has not moved for {} seconds; synchronize first", address,
       kStallSeconds);
}

}  // namespace foothill
