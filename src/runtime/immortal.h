#pragma once

#include <cstddef>
#include <new>

namespace foothill {

template <class T>
[[gnu::cold, gnu::noinline]] T* ConstructAt(void* storage) {
  return new (storage) T();
}

// The process's one T, made at first use and never destroyed: threads of ours may still be running at
// exit, and programs call the API from their own static destructors. It takes no heap memory itself.
template <class T>
T& Immortal() {
  alignas(T) static std::byte storage[sizeof(T)];
  static T* const instance = ConstructAt<T>(storage);
  return *instance;
}

}  // namespace foothill
