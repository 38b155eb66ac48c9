#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <new>
#include <vector>

#include "runtime/fork_safe_mutex.h"

namespace foothill {

enum class HandleKind : uint64_t { kContext = 1, kStream, kEvent, kExecutor, kGraph, kPhysicalMemory };

// The objects that programs hold handles to. A handle is a kind, a generation and an index rather than an
// address, so one that is stale or of another kind is recognised, even after its place has been reused.
template <class T, HandleKind kKind>
class HandleTable {
 public:
  void* Add(std::shared_ptr<T> object) {
    const auto lock = mutex_.Lock();
    if (first_free_ == entries_.size()) {
      if (first_free_ > kIndexMask) throw std::bad_alloc();
      entries_.push_back({.object = nullptr, .next_free = first_free_ + 1});
    }
    const uint32_t index = first_free_;
    first_free_ = entries_[index].next_free;
    entries_[index].object = std::move(object);
    return HandleOf(index);
  }

  // Null if the handle names nothing here.
  std::shared_ptr<T> Find(const void* handle) {
    return FindAndRemoveIf(handle, [](const T&) { return false; });
  }

  std::shared_ptr<T> Remove(const void* handle) {
    return FindAndRemoveIf(handle, [](const T&) { return true; });
  }

  template <class Predicate>
  std::shared_ptr<T> FindAndRemoveIf(const void* handle, Predicate&& removes) {
    const auto lock = mutex_.Lock();
    if (!IsLive(handle)) return nullptr;
    const uint32_t index = IndexOf(handle);
    return removes(*entries_[index].object) ? Vacate(index) : entries_[index].object;
  }

  // Calls `visit` on the object under the table's lock, and says whether there was one.
  template <class Visitor>
  bool Visit(const void* handle, Visitor&& visit) {
    const auto lock = mutex_.Lock();
    const bool live = IsLive(handle);
    if (live) visit(*entries_[IndexOf(handle)].object);
    return live;
  }

  // Allocates nothing, so it cannot fail half way.
  template <class Predicate>
  void RemoveAll(Predicate&& removes, void (*removed)(const void* handle) = nullptr) {
    const auto lock = mutex_.Lock();
    for (uint32_t index = 0; index < entries_.size(); ++index) {
      if (!entries_[index].object || !removes(*entries_[index].object)) continue;
      if (removed != nullptr) removed(HandleOf(index));
      Vacate(index);
    }
  }

  template <class Predicate>
  std::vector<std::shared_ptr<T>> Select(Predicate&& selects) {
    std::vector<std::shared_ptr<T>> selected;
    const auto lock = mutex_.Lock();
    for (const Entry& entry : entries_) {
      if (entry.object && selects(*entry.object)) selected.push_back(entry.object);
    }
    return selected;
  }

 private:
  static constexpr int kIndexBits = 28;
  static constexpr uint32_t kIndexMask = (1U << kIndexBits) - 1;

  struct Entry {
    std::shared_ptr<T> object;
    uint32_t generation = 0;
    uint32_t next_free = 0;
  };

  static uint32_t IndexOf(const void* handle) { return reinterpret_cast<uintptr_t>(handle) & kIndexMask; }

  bool IsLive(const void* handle) const {
    const uint32_t index = IndexOf(handle);
    return index < entries_.size() && handle == HandleOf(index) && entries_[index].object;
  }

  void* HandleOf(uint32_t index) const {
    const uint64_t kind_and_generation = static_cast<uint64_t>(kKind) << 32 | entries_[index].generation;
    return reinterpret_cast<void*>(kind_and_generation << kIndexBits | index);
  }

  std::shared_ptr<T> Vacate(uint32_t index) {
    ++entries_[index].generation;
    entries_[index].next_free = first_free_;
    first_free_ = index;
    return std::move(entries_[index].object);
  }

  ForkSafeMutex mutex_;
  std::vector<Entry> entries_;
  uint32_t first_free_ = 0;
};

}  // namespace foothill
