#pragma once

#include <algorithm>
#include <cstddef>
#include <cstring>
#include <new>
#include <type_traits>
#include <utility>

namespace foothill {

// A vector that allocates nothing for its first kInline items, which is all that most calls have.
template <class T, int kInline>
class InlineVector {
  static_assert(std::is_trivially_copyable_v<T>);

 public:
  InlineVector() : items_(Inline()) {}
  InlineVector(InlineVector&& other) noexcept
      : items_(other.OnHeap() ? std::exchange(other.items_, other.Inline()) : Inline()),
        size_(std::exchange(other.size_, 0)),
        capacity_(std::exchange(other.capacity_, kInline)) {
    if (!OnHeap()) std::memcpy(inline_, other.inline_, sizeof(inline_));
  }
  InlineVector& operator=(InlineVector&&) = delete;
  ~InlineVector() {
    if (OnHeap()) operator delete(items_);
  }

  int size() const { return size_; }
  T* begin() { return items_; }
  T* end() { return items_ + size_; }
  const T* begin() const { return items_; }
  const T* end() const { return items_ + size_; }
  T& operator[](int index) { return items_[index]; }
  const T& operator[](int index) const { return items_[index]; }

  // The arguments do not refer to an item, since the items may move.
  template <class... Arguments>
  T& Append(Arguments&&... arguments) {
    if (size_ == capacity_) Grow(1);
    T* item = new (items_ + size_) T{std::forward<Arguments>(arguments)...};
    ++size_;
    return *item;
  }

  // Returns the first of them.
  T* AppendUninitialised(size_t count) {
    if (static_cast<size_t>(capacity_ - size_) < count) Grow(count);
    return items_ + std::exchange(size_, size_ + static_cast<int>(count));
  }

 private:
  T* Inline() { return reinterpret_cast<T*>(inline_); }
  bool OnHeap() const { return capacity_ != kInline; }

  [[gnu::noinline]] void Grow(size_t more) {
    constexpr int kMost = 1 << 28;
    if (capacity_ > kMost || more > kMost) throw std::bad_alloc();
    const int capacity = std::max(4 * capacity_, size_ + static_cast<int>(more));
    void* larger = operator new(sizeof(T) * capacity);
    std::memcpy(larger, items_, sizeof(T) * size_);
    if (OnHeap()) operator delete(items_);
    items_ = static_cast<T*>(larger);
    capacity_ = capacity;
  }

  T* items_;
  int size_ = 0;
  int capacity_ = kInline;
  alignas(T) std::byte inline_[kInline * sizeof(T)];
};

}  // namespace foothill
