// Reservations of addresses, handles to memory, and mappings of the one onto the other.
#pragma once

#include "acl/acl_rt.h"

namespace foothill {

// `bytes` is a multiple of the granularity.
aclrtDrvMemHandle AllocatePhysical(int device, size_t bytes);
// A mapping of it lasts.
void FreePhysical(aclrtDrvMemHandle handle);

// At `wanted`, unless that is null.
void* ReserveAddresses(size_t bytes, void* wanted);
void ReleaseAddresses(void* start);

// A handle has one mapping at a time, so that two addresses are never the same memory.
void MapMemory(void* address, size_t bytes, aclrtDrvMemHandle handle);
// Waits for the queued work that names the mapping.
void UnmapMemory(void* address);

}  // namespace foothill
