// Host memory that the program has registered. It counts as page-locked.
#pragma once

#include "runtime/memory.h"

namespace foothill {

// It may lie in a block of page-locked memory. If it is `mapped`, operators may use it, at its own address.
void RegisterMemory(int device, void* memory, size_t bytes, bool mapped);

// Waits for the queued work that names it, since the program may free it next.
void UnregisterMemory(void* memory);

// For a block of page-locked memory that has been freed.
void ForgetRegistrationsIn(const MemoryBlock& block);

// Whether one registration has all the bytes.
bool IsRegistered(const void* address, size_t bytes);
bool IsMapped(const void* address);

// As HoldBlocks.
void HoldRegistrations(std::span<const AddressRange> ranges, Holds& holds);

}  // namespace foothill
