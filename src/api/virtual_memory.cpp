// Entry points for virtual memory. None needs a context, since a property or a handle names the device.
#include "runtime/virtual_memory.h"

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/context.h"

using namespace foothill;

namespace {

// Gives the device.
int RequireProperties(const aclrtPhysicalMemProp* prop) {
  Given(prop, "prop");
  RequireEnum(prop->handleType, ACL_MEM_HANDLE_TYPE_NONE, "prop->handleType");
  RequireEnum(prop->allocationType, ACL_MEM_ALLOCATION_TYPE_PINNED, "prop->allocationType");
  RequireEnum(prop->memAttr, ACL_MEM_P2P_HUGE1G, "prop->memAttr");
  if (RequireEnum(prop->location.type, ACL_MEM_LOCATION_TYPE_HOST_NUMA, "prop->location.type") !=
      ACL_MEM_LOCATION_TYPE_DEVICE) {
    Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "prop->location.type is {}; expected ACL_MEM_LOCATION_TYPE_DEVICE",
         NumberOf(prop->location.type));
  }
  const auto device = static_cast<int>(prop->location.id);
  RequireDevice(device);
  ActiveBackend().VirtualPages();
  return device;
}

void RequireZero(size_t value, const char* name) {
  if (value != 0) Fail(ACL_ERROR_INVALID_PARAM, "{} is {}; expected 0", name, value);
}

}  // namespace

aclError aclrtMemGetAllocationGranularity(aclrtPhysicalMemProp* prop, aclrtMemGranularityOptions option,
                                          size_t* granularity) {
  return Guard(__func__, [&] {
    Given(granularity, "granularity");
    RequireEnum(option, ACL_RT_MEM_ALLOC_GRANULARITY_RECOMMENDED, "option");
    RequireProperties(prop);
    *granularity = Pages::kGranularity;
  });
}

aclError aclrtMallocPhysical(aclrtDrvMemHandle* handle, size_t size, const aclrtPhysicalMemProp* prop,
                             uint64_t flags) {
  return Guard(__func__, [&] {
    Given(handle, "handle");
    RequireSize(size);
    RequireZero(flags, "flags");
    const int device = RequireProperties(prop);
    if (size % Pages::kGranularity != 0) {
      Fail(ACL_ERROR_RT_PARAM_INVALID, "size is {}; expected a multiple of the granularity, {}", size,
           Pages::kGranularity);
    }
    *handle = AllocatePhysical(device, size);
  });
}

aclError aclrtFreePhysical(aclrtDrvMemHandle handle) {
  return Guard(__func__, [&] { FreePhysical(Given(handle, "handle")); });
}

// The flags are reserved, but llama.cpp passes 1.
aclError aclrtReserveMemAddress(void** virPtr, size_t size, size_t alignment, void* expectPtr,
                                uint64_t flags) {
  return Guard(__func__, [&] {
    Given(virPtr, "virPtr");
    RequireSize(size);
    RequireZero(alignment, "alignment");
    RequireFlags(flags, 1);
    *virPtr = ReserveAddresses(size, expectPtr);
  });
}

aclError aclrtReleaseMemAddress(void* virPtr) {
  return Guard(__func__, [&] { ReleaseAddresses(Given(virPtr, "virPtr")); });
}

aclError aclrtMapMem(void* virPtr, size_t size, size_t offset, aclrtDrvMemHandle handle, uint64_t flags) {
  return Guard(__func__, [&] {
    Given(virPtr, "virPtr");
    RequireZero(offset, "offset");
    RequireZero(flags, "flags");
    MapMemory(virPtr, size, Given(handle, "handle"));
  });
}

aclError aclrtUnmapMem(void* virPtr) {
  return Guard(__func__, [&] { UnmapMemory(Given(virPtr, "virPtr")); });
}
