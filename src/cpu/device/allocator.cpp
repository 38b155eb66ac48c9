// Large blocks are mappings of their own. In malloc's heap, aligning them for huge pages leaves holes that
// stay resident.
#include "cpu/device/allocator.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <cstring>

#include "core/overlap.h"
#include "runtime/once.h"

namespace foothill::cpu {
namespace {

constexpr size_t kHugePage = 2 << 20;

struct Mapping {
  void* memory;
  size_t bytes;
};

size_t WholePages(size_t bytes) { return RoundUp(static_cast<int64_t>(bytes), getpagesize()); }

// It starts on a huge page.
void* Map(size_t bytes, int protection = PROT_READ | PROT_WRITE) {
  void* mapped = mmap(nullptr, bytes + kHugePage, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapped == MAP_FAILED) return nullptr;
  const size_t before = -Address(mapped, 0) % kHugePage;
  std::byte* memory = static_cast<std::byte*>(mapped) + before;
  if (before > 0) munmap(mapped, before);
  munmap(memory + bytes, kHugePage - before);
  return memory;
}

// The latest few that were released. Programs ask for the same sizes again, and fresh pages are slow.
class Spares {
 public:
  void* Take(size_t bytes) {
    const auto lock = mutex_.Lock();
    for (size_t i = count_; i-- > 0;) {
      if (mappings_[i].bytes == bytes) return Remove(i).memory;
    }
    return nullptr;
  }

  void Keep(Mapping mapping) {
    if (mapping.bytes > kMostBytes) return Unmap(mapping);
    const auto lock = mutex_.Lock();
    while (bytes_ + mapping.bytes > kMostBytes) Unmap(Remove(0));
    mappings_[count_++] = mapping;
    bytes_ += mapping.bytes;
  }

  void Clear() {
    const auto lock = mutex_.Lock();
    while (count_ > 0) Unmap(Remove(0));
  }

 private:
  static constexpr size_t kMostBytes = 64 << 20;

  static void Unmap(Mapping mapping) { munmap(mapping.memory, mapping.bytes); }

  Mapping Remove(size_t index) {
    const Mapping mapping = mappings_[index];
    std::shift_left(mappings_.data() + index, mappings_.data() + count_--, 1);
    bytes_ -= mapping.bytes;
    return mapping;
  }

  ForkSafeMutex mutex_;
  std::array<Mapping, kMostBytes / kHugePage> mappings_ = {};  // Oldest first.
  size_t count_ = 0;
  size_t bytes_ = 0;
};

// A small block lies among the program's own objects, so it has unused room after it. llama.cpp sizes its
// rotary tables for one head's length, and overruns them with one several times as long. AddressSanitizer
// should still see that.
size_t WithMargin(size_t bytes) {
#if defined(__SANITIZE_ADDRESS__)
  return bytes;
#else
  return std::min({16 * bytes, 4 * bytes + (16 << 10), kHugePage});
#endif
}

void* AllocateSmall(size_t bytes, size_t alignment) {
  constexpr uintptr_t kWorthGivingBack = 64 << 10;
  void* memory = nullptr;
  if (posix_memalign(&memory, alignment, WithMargin(bytes)) != 0) return nullptr;
  // The heap may have used the margin's pages before.
  const uintptr_t begin = WholePages(Address(memory, 0) + bytes);
  const uintptr_t end = (Address(memory, 0) + WithMargin(bytes)) / getpagesize() * getpagesize();
  if (end >= begin + kWorthGivingBack) madvise(reinterpret_cast<void*>(begin), end - begin, MADV_DONTNEED);
  return memory;
}

void* TryToAllocate(size_t bytes, size_t alignment, bool huge_pages) {
  if (bytes < kHugePage) return AllocateSmall(bytes, alignment);
  bytes = WholePages(bytes);
  void* memory = Immortal<Spares>().Take(bytes);
  if (memory == nullptr) memory = Map(bytes);
  if (memory != nullptr && huge_pages) madvise(memory, bytes, MADV_HUGEPAGE);  // Ordinary pages will do too.
  return memory;
}

}  // namespace

void* AllocateBlock(size_t bytes, size_t alignment, bool huge_pages) {
  if (void* memory = TryToAllocate(bytes, alignment, huge_pages)) return memory;
  Immortal<Spares>().Clear();
  return TryToAllocate(bytes, alignment, huge_pages);
}

void ReleaseBlock(void* memory, size_t bytes) noexcept {
  bytes < kHugePage ? std::free(memory) : Immortal<Spares>().Keep({memory, WholePages(bytes)});
}

void* HostPages::Reserve(size_t bytes, void* wanted) {
  static_assert(kGranularity == kHugePage);
  if (wanted == nullptr) {
    if (void* addresses = Map(bytes, PROT_NONE)) return addresses;
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the system refused {} bytes of addresses", bytes);
  }
  void* addresses = mmap(wanted, bytes, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (addresses == wanted) return addresses;
  if (addresses != MAP_FAILED) munmap(addresses, bytes);
  Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "the {} bytes of addresses at {} are not free", bytes, wanted);
}

void HostPages::Unreserve(void* addresses, size_t bytes) noexcept { munmap(addresses, bytes); }

void HostPages::Commit(void* addresses, size_t bytes) {
  if (mprotect(addresses, bytes, PROT_READ | PROT_WRITE) != 0)
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "out of memory: the system refused {} bytes", bytes);
  madvise(addresses, bytes, MADV_HUGEPAGE);  // Ordinary pages will do too.
}

void HostPages::Decommit(void* addresses, size_t bytes) noexcept {
  Clear(addresses, bytes);
  mprotect(addresses, bytes, PROT_NONE);
}

void HostPages::Clear(void* addresses, size_t bytes) noexcept {
  // It fails on memory that the program has locked.
  if (madvise(addresses, bytes, MADV_DONTNEED) != 0) std::memset(addresses, 0, bytes);
}

}  // namespace foothill::cpu
