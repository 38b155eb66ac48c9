// Entry points that allocate, copy and set memory.
#include "runtime/memory.h"

#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/observer.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void RequireSize(size_t size) {
  if (size == 0) Fail(ACL_ERROR_INVALID_PARAM, "size is 0; expected at least one byte");
}

void RequireRoom(size_t count, const char* count_name, size_t room, const char* room_name) {
  if (count > room)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is {}, but {} is only {}", count_name, count, room_name, room);
}

// Each of these checks a request, and gives nothing if it is for no bytes.
std::optional<Transfer> Copy(void* dst, size_t dest_max, const void* src, size_t count) {
  if (count == 0) return std::nullopt;
  const Transfer transfer{Given(dst, "dst"), count, Given(src, "src"), count, count, 1};
  RequireRoom(count, "count", dest_max, "destMax");
  return transfer;
}

std::optional<Transfer> Copy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                               size_t height) {
  if (width == 0 || height == 0) return std::nullopt;
  const Transfer transfer{Given(dst, "dst"), dpitch, Given(src, "src"), spitch, width, height};
  RequireRoom(width, "width", dpitch, "dpitch");
  RequireRoom(width, "width", spitch, "spitch");
  if (const size_t pitch = std::max(dpitch, spitch); height > PTRDIFF_MAX / pitch) {
    Fail(ACL_ERROR_RT_PARAM_INVALID, "height {} times pitch {} overflows a 64-bit address space", height,
         pitch);
  }
  return transfer;
}

std::optional<Fill> Set(void* memory, size_t max_count, int32_t value, size_t count) {
  if (count == 0) return std::nullopt;
  const Fill fill{Given(memory, "devPtr"), static_cast<uint8_t>(value), count};
  RequireRoom(count, "count", max_count, "maxCount");
  return fill;
}

bool TouchesOrdinaryMemory(const Transfer& transfer) {
  return !IsAllocated(transfer.to) || !IsAllocated(transfer.from);
}
bool TouchesOrdinaryMemory(const Fill& fill) { return !IsAllocated(fill.to); }

template <class Request>
void RunNow(const std::optional<Request>& request) {
  const int device = CurrentContext().device;
  if (!request) return;
  if (Observer* observer = ActiveObserver()) {
    Task task = *request;
    observer->Submitting(nullptr, task);
  }
  if constexpr (std::is_same_v<Request, Fill>) {
    ActiveBackend().FillNow(device, *request);
  } else {
    ActiveBackend().TransferNow(device, *request);
  }
}

// The program may reuse ordinary host memory as soon as the call returns, so work on it is waited for.
template <class Request>
void RunInOrder(const std::optional<Request>& request, aclrtStream handle) {
  const auto stream = FindStream(handle);
  if (!request) return;
  TouchesOrdinaryMemory(*request) ? stream->SubmitAndWait(*request) : stream->Submit(*request);
}

void Free(void* memory, const char* name, bool host) {
  Given(memory, name);
  CurrentContext();
  FreeMemory(memory, host);
}

}  // namespace

aclError aclrtMalloc(void** devPtr, size_t size, aclrtMemMallocPolicy policy) {
  return Guard(__func__, [&] {
    Given(devPtr, "devPtr");
    RequireSize(size);
    const int32_t pages = RequireEnum(policy, ACL_MEM_MALLOC_NORMAL_ONLY_P2P, "policy");
    const bool huge = pages != ACL_MEM_MALLOC_NORMAL_ONLY && pages != ACL_MEM_MALLOC_NORMAL_ONLY_P2P;
    *devPtr = AllocateMemory(CurrentContext().device, size, huge);
  });
}

aclError aclrtMallocHost(void** hostPtr, size_t size) {
  return Guard(__func__, [&] {
    Given(hostPtr, "hostPtr");
    RequireSize(size);
    CurrentContext();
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
    RequireEnum(attr, ACL_HBM_MEM_NORMAL, "attr");
    const MemoryInfo info = DeviceMemory(CurrentContext().device);
    *free = info.free;
    *total = info.total;
  });
}

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/) {
  return Guard(__func__, [&] { RunNow(Copy(dst, destMax, src, count)); });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/,
                          aclrtStream stream) {
  return Guard(__func__, [&] { RunInOrder(Copy(dst, destMax, src, count), stream); });
}

aclError aclrtMemcpy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width, size_t height,
                       aclrtMemcpyKind /*kind*/) {
  return Guard(__func__, [&] { RunNow(Copy2d(dst, dpitch, src, spitch, width, height)); });
}

aclError aclrtMemcpy2dAsync(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                            size_t height, aclrtMemcpyKind /*kind*/, aclrtStream stream) {
  return Guard(__func__, [&] { RunInOrder(Copy2d(dst, dpitch, src, spitch, width, height), stream); });
}

aclError aclrtMemset(void* devPtr, size_t maxCount, int32_t value, size_t count) {
  return Guard(__func__, [&] { RunNow(Set(devPtr, maxCount, value, count)); });
}

aclError aclrtMemsetAsync(void* devPtr, size_t maxCount, int32_t value, size_t count, aclrtStream stream) {
  return Guard(__func__, [&] { RunInOrder(Set(devPtr, maxCount, value, count), stream); });
}
