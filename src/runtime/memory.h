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

// Whether the address lies in a live allocation, rather than in ordinary host memory.
bool IsAllocated(const void* address);

MemoryInfo DeviceMemory(int device);

}  // namespace foothill
