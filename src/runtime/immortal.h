#pragma once

#include <cstddef>
#include <new>

namespace foothill {

// The process's one T, made at first use and never destroyed: threads of ours may still be running at
// exit, and programs call the API from their own static destructors. It takes no heap memory itself.
template <class T>
T& Immortal() {
  alignas(T) static std::byte storage[sizeof(T)];
  static T* const instance = new (storage) T();
  return *instance;
}

}  // namespace foothill
