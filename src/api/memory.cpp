// Entry points that allocate and register memory.
#include "runtime/memory.h"

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/context.h"
#include "runtime/registered.h"

using namespace foothill;

namespace {

void Free(void* memory, const char* name, bool host) {
  Given(memory, name);
  ContextIfAny(host ? "aclrtFreeHost" : "aclrtFree");
  if (const auto block = host ? FindBlock(memory) : std::nullopt; block && block->begin == Address(memory, 0))
    ForgetRegistrationsIn(*block);
  FreeMemory(memory, host);
}

void Register(void* memory, size_t size, bool mapped) {
  Given(memory, "ptr");
  RequireSize(size);
  RegisterMemory(CurrentContext().device, memory, size, mapped);
}

void AllocateOnDevice(void** address, size_t size, int32_t policy) {
  Given(address, "devPtr");
  RequireSize(size);
  const int32_t pages = policy & 0xff;  // The rest is about bandwidth.
  const bool huge = pages != ACL_MEM_MALLOC_NORMAL_ONLY && pages != ACL_MEM_MALLOC_NORMAL_ONLY_P2P;
  *address = AllocateMemory(CurrentContext().device, size, huge);
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Guard(__func__, [&] { AllocateOnDevice(devPtr, size, NumberOf(policy)); });
}

aclError aclrtMallocAlign32(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Guard(__func__, [&] { AllocateOnDevice(devPtr, size, NumberOf(policy)); });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Guard(__func__, [&] {
    Given(hostPtr, "hostPtr");
    RequireSize(size);
    ContextIfAny("aclrtMallocHost");
    *hostPtr = AllocateMemory(kHost, size, /*huge_pages=*/false);
  });
}

aclError aclrtFree(void* devPtr) {
  return Guard(__func__, [&] { Free(devPtr, "devPtr", /*host=*/false); });
}

aclError aclrtFreeHost(void* hostPtr) {
  return Guard(__func__, [&] { Free(hostPtr, "hostPtr", /*host=*/true); });
}

aclError aclrtGetMemInfo(aclrtMemAttr attr, size_t* free, size_t* total) {
  return Guard(__func__, [&] {
    Given(free, "free");
    Given(total, "total");
    RequireEnum(attr, ACL_MEM_P2P_HUGE1G, "attr");
    const MemoryInfo info = DeviceMemory(CurrentContext().device);
    *free = info.free;
    *total = info.total;
  });
}

aclError aclrtHostRegister(void* ptr, uint64_t size, aclrtHostRegisterType type, void** devPtr) {
  return Guard(__func__, [&] {
    Given(devPtr, "devPtr");
    RequireEnum(type, ACL_HOST_REGISTER_MAPPED, "type");
    Register(ptr, size, /*mapped=*/true);
    *devPtr = ptr;
  });
}

aclError aclrtHostRegisterV2(void* ptr, uint64_t size, uint32_t flag) {
  return Guard(__func__, [&] {
    RequireFlags(flag, ACL_HOST_REG_MAPPED | ACL_HOST_REG_PINNED);
    Register(ptr, size, (flag & ACL_HOST_REG_MAPPED) != 0);
  });
}

aclError aclrtHostGetDevicePointer(void* pHost, void** pDevice, uint32_t flag) {
  return Guard(__func__, [&] {
    Given(pHost, "pHost");
    Given(pDevice, "pDevice");
    RequireFlags(flag, 0);
    CurrentContext();
    if (!IsMapped(pHost))
      Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is not in memory that was registered as mapped", pHost);
    *pDevice = pHost;
  });
}

aclError aclrtHostUnregister(void* ptr) {
  return Guard(__func__, [&] {
    Given(ptr, "ptr");
    CurrentContext();
    UnregisterMemory(ptr);
  });
}
