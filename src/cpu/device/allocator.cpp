// Large blocks are mappings of their own. In malloc's heap, aligning them for huge pages leaves holes that
// stay resident.
#include "cpu/device/allocator.h"

#include <sys/mman.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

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
void* Map(size_t bytes) {
  void* mapped = mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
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

void* TryToAllocate(size_t bytes, size_t alignment, bool huge_pages) {
  void* memory = nullptr;
  if (bytes < kHugePage) return posix_memalign(&memory, alignment, bytes) == 0 ? memory : nullptr;
  bytes = WholePages(bytes);
  memory = Immortal<Spares>().Take(bytes);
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

}  // namespace foothill::cpu
