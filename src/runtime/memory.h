// Device memory and page-locked host memory.
#pragma once

#include <cstddef>

#include "runtime/backend.h"

namespace foothill {

// `device` may be kHost.
void* AllocateMemory(int device, size_t bytes, bool huge_pages);

// Waits for nothing. The memory counts as free at once, but its pages stay until all work that is queued
// now has finished: a program that frees too early is wrong, but must not crash.
void FreeMemory(void* memory, bool host);

// Gives back the pages of freed memory that no queued work can still touch.
void ReleaseFreedMemory();

// The device, or kHost, of the live allocation that holds the address. Nothing for ordinary host memory.
std::optional<int> DeviceOf(const void* address);
inline bool IsAllocated(const void* address) { return DeviceOf(address).has_value(); }

MemoryInfo DeviceMemory(int device);

}  // namespace foothill
