#include "tools/check/allocations.h"

namespace foothill::check {
namespace {

constexpr size_t kMostUses = 2048;
constexpr size_t kMostFreedBlocks = 4096;
constexpr size_t kMostFreedBytes = size_t{256} << 20;

// Whatever would conflict with the earlier use would conflict with the later one too.
bool Supersedes(const Use& later, const Use& earlier, const HappensBefore& order) {
  if (later.begin != earlier.begin || later.end != earlier.end) return false;
  const Access& now = *later.access;
  const Access& before = *earlier.access;
  return (now.writes || !before.writes) && SameElements(now.view, now.buffer, before.view, before.buffer) &&
         order.Precedes(earlier.task, later.task.stream);
}

}  // namespace

size_t Allocation::Remember(Use use, const HappensBefore& order) {
  std::erase_if(uses, [&](const Use& earlier) { return Supersedes(use, earlier, order); });
  size_t forgotten = 0;
  // Finished uses do no harm, so they are cleared out only when room is needed.
  if (uses.size() == uses.capacity()) {
    std::erase_if(uses, [&](const Use& earlier) { return order.Finished(earlier.task); });
    if (uses.capacity() < kMostUses) {
      uses.reserve(2 * uses.size());
    } else if (uses.size() > kMostUses / 2) {
      forgotten = uses.size() - kMostUses / 2;
      uses.erase(uses.begin(), uses.begin() + static_cast<ptrdiff_t>(forgotten));
    }
  }
  uses.push_back(std::move(use));
  return forgotten;
}

Finding Allocation::Named(Finding finding) const {
  finding.memory =
      fmt::format("{} bytes at {:#x} {}, from {}", end - begin, begin,
                  device == kHost ? "on the host" : fmt::format("on device {}", device), made_by->name);
  finding.allocated_by = made_by.get();
  return finding;
}

uintptr_t Allocation::FirstUnmapped(uintptr_t from, uintptr_t to) const {
  if (!mappings) return to;
  auto mapping = mappings->upper_bound(from);
  if (mapping != mappings->begin()) --mapping;
  for (; from < to && mapping != mappings->end() && mapping->first <= from; ++mapping)
    from = std::max(from, mapping->second);
  return std::min(from, to);
}

void Allocations::Reserve(void* start, size_t bytes, SharedCall call) {
  Add(start, bytes, /*device=*/0, std::move(call));
  by_address_.at(Address(start, 0)).mappings.emplace();
}

void Allocations::Add(void* memory, size_t bytes, int device, SharedCall call) {
  const uintptr_t begin = Address(memory, 0);
  by_address_.insert_or_assign(begin, Allocation{begin, begin + bytes, device, std::move(call)});
}

void Allocations::Free(Allocation& allocation, SharedCall call, std::shared_ptr<void> pages) {
  freed_.emplace_back(allocation.begin, std::move(pages));
  mapped_.erase(mapped_.lower_bound(allocation.begin), mapped_.lower_bound(allocation.end));
  allocation.freed_by = std::move(call);
  allocation.written = {};
  allocation.uses = {};
  allocation.uses.shrink_to_fit();
  freed_bytes_ += allocation.end - allocation.begin;
  for (; freed_.size() > 1 && (freed_.size() > kMostFreedBlocks || freed_bytes_ > kMostFreedBytes);
       freed_.pop_front()) {
    const auto oldest = by_address_.extract(freed_.front().first);
    freed_bytes_ -= oldest.mapped().end - oldest.mapped().begin;
  }
}

void Allocations::Register(void* memory, size_t bytes, bool mapped, SharedCall call) {
  const uintptr_t begin = Address(memory, 0);
  if (mapped) mapped_[begin] = begin + bytes;
  if (Find(begin, begin + bytes) == nullptr)
    by_address_.emplace(begin,
                        Allocation{begin, begin + bytes, kHost, std::move(call), /*is_registered=*/true});
}

void Allocations::Unregister(void* memory) {
  mapped_.erase(Address(memory, 0));
  const auto found = by_address_.find(Address(memory, 0));
  if (found != by_address_.end() && found->second.is_registered) by_address_.erase(found);
}

bool Allocations::IsMapped(uintptr_t address) const {
  const auto after = mapped_.upper_bound(address);
  return after != mapped_.begin() && address < std::prev(after)->second;
}

Allocation* Allocations::Find(uintptr_t begin, uintptr_t end) {
  auto found = by_address_.upper_bound(begin);
  if (found != by_address_.begin() && begin < std::prev(found)->second.end) --found;
  return found != by_address_.end() && found->second.begin < end ? &found->second : nullptr;
}

}  // namespace foothill::check
