// Entry points that copy and set memory.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/capture.h"
#include "runtime/observer.h"
#include "runtime/registered.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void RequireRoom(size_t count, const char* count_name, size_t room, const char* room_name) {
  if (count > room)
    Fail(ACL_ERROR_RT_PARAM_INVALID, "{} is {}, but {} is only {}", count_name, count, room_name, room);
}

// Each of these checks a request, and gives nothing if it is for no bytes.
std::optional<Transfer> Copy(void* dst, size_t dest_max, const void* src, size_t count) {
  if (count == 0) return std::nullopt;
  Transfer transfer{Given(dst, "dst"), count, Given(src, "src"), count, count, 1};
  RequireRoom(count, "count", dest_max, "destMax");
  return transfer;
}

std::optional<Transfer> Copy2d(void* dst, size_t dpitch, const void* src, size_t spitch, size_t width,
                               size_t height) {
  if (width == 0 || height == 0) return std::nullopt;
  Transfer transfer{Given(dst, "dst"), dpitch, Given(src, "src"), spitch, width, height};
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
  Fill fill{Given(memory, "devPtr"), static_cast<uint8_t>(value), count};
  RequireRoom(count, "count", max_count, "maxCount");
  return fill;
}

bool IsOrdinary(const void* address, size_t bytes) {
  return !FindBlock(address) && !IsRegistered(address, bytes);
}

bool TouchesOrdinaryMemory(const Transfer& transfer) {
  return IsOrdinary(transfer.to, transfer.ToBytes()) || IsOrdinary(transfer.from, transfer.FromBytes());
}
bool TouchesOrdinaryMemory(const Fill& fill) { return IsOrdinary(fill.to, fill.count); }

// For a thread with no context.
int DeviceOf(const Transfer& transfer) {
  for (const void* end : {transfer.from, static_cast<const void*>(transfer.to)}) {
    if (const auto block = FindBlock(end); block && block->device != kHost) return block->device;
  }
  RequireDevice(0);
  return 0;
}

template <class Request>
void RunNowOn(int device, const std::optional<Request>& request) {
  if (!request) return;
  RequireBlockingCallAllowed(ACL_ERROR_RT_CAPTURE_MODE_NOT_SUPPORT);
  Task task = *request;
  if (Observer* observer = ActiveObserver()) observer->Submitting(nullptr, task);
  if constexpr (std::is_same_v<Request, Fill>) {
    ActiveBackend().FillNow(device, std::get<Fill>(task));
  } else {
    ActiveBackend().TransferNow(device, std::get<Transfer>(task));
  }
}

template <class Request>
void RunNow(const std::optional<Request>& request) {
  RunNowOn(CurrentContext().device, request);
}

// llama.cpp copies from ordinary host memory where the mode forbids it, and frees that at once. So the graph
// keeps those bytes.
Transfer ForGraph(Transfer transfer) {
  if (IsOrdinary(transfer.to, transfer.ToBytes()))
    RequireBlockingCallAllowed(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
  if (!IsOrdinary(transfer.from, transfer.FromBytes()) || IsBlockingCallAllowed()) return transfer;
  if (Observer* observer = ActiveObserver()) {
    observer->Tolerated("aclrtMemcpyAsync",
                        {"ordinary memory in a capture",
                         "src is ordinary host memory, so the graph keeps a copy; a chip would give 107041",
                         "copy from aclrtMallocHost memory that lives as long as the graph"});
  }
  const auto bytes = std::make_shared<std::vector<std::byte>>(transfer.width * transfer.height);
  Transfer{bytes->data(), transfer.width, transfer.from, transfer.from_pitch, transfer.width, transfer.height}
      .MoveRows(0, transfer.height);
  return {transfer.to,    transfer.to_pitch, bytes->data(), transfer.width,
          transfer.width, transfer.height,   bytes};
}

Fill ForGraph(Fill fill) {
  if (TouchesOrdinaryMemory(fill)) RequireBlockingCallAllowed(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
  return fill;
}

// The program may reuse ordinary host memory as soon as the call returns, so work on it is waited for. Says
// whether it was.
template <class Request>
bool RunInOrder(const std::optional<Request>& request, const Stream& stream) {
  if (!request) return false;
  if (stream.is_capturing) {
    stream.Submit(ForGraph(*request));
    return false;
  }
  const bool waits = TouchesOrdinaryMemory(*request);
  if (waits) RequireBlockingCallAllowed(ACL_ERROR_RT_CAPTURE_MODE_BLOCK_ASYNC);
  waits ? stream.SubmitAndWait(*request) : stream.Submit(*request);
  return waits;
}

template <class Request>
void RunInOrder(const std::optional<Request>& request, aclrtStream handle) {
  const auto stream = FindStream(handle);
  if (RunInOrder(request, *stream)) Report(stream->queue->Faults());
}

// The arguments of aclrtMemcpyBatch. Direction follows the pointers, so the attributes' locations are not
// read.
struct Batch {
  // Checks them all, and then calls run(copy) for each. `fail_index` names the one in hand if either throws.
  template <class Run>
  void ForEach(size_t& fail_index, const Run& run) const {
    RequireArrays();
    try {
      for (fail_index = 0; fail_index < count; ++fail_index) At(fail_index);
      for (fail_index = 0; fail_index < count; ++fail_index) run(At(fail_index));
    } catch (const Error& failure) {
      throw failure.After(fmt::format("copy {}: ", fail_index));
    }
    fail_index = SIZE_MAX;
  }

  std::optional<Transfer> At(size_t i) const { return Copy(dsts[i], dest_maxs[i], srcs[i], sizes[i]); }

  void RequireArrays() const {
    if (count == 0) return;
    Given(dsts, "dsts");
    Given(dest_maxs, "destMaxs");
    Given(srcs, "srcs");
    Given(sizes, "sizes");
    Given(attributes, "attrs");
    Given(attribute_starts, "attrsIndexes");
    const std::span starts(attribute_starts, attribute_count);
    if (starts.empty() || starts.size() > count || starts.front() != 0 || starts.back() >= count ||
        std::ranges::adjacent_find(starts, std::greater_equal()) != starts.end()) {
      Fail(ACL_ERROR_INVALID_PARAM,
           "numAttrs is {} and numBatches is {}; expected attrsIndexes to rise from 0 and stay below "
           "numBatches",
           attribute_count, count);
    }
  }

  void** dsts;
  size_t* dest_maxs;
  void** srcs;
  size_t* sizes;
  size_t count;
  aclrtMemcpyBatchAttr* attributes;
  size_t* attribute_starts;
  size_t attribute_count;
};

}  // namespace

aclError aclrtMemcpy(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/) {
  return Guard(__func__, [&, call = __func__] {
    const std::optional<Transfer> copy = Copy(dst, destMax, src, count);
    const Context* context = ContextIfAny(call);
    if (copy) RunNowOn(context != nullptr ? context->device : DeviceOf(*copy), copy);
  });
}

aclError aclrtMemcpyAsync(void* dst, size_t destMax, const void* src, size_t count, aclrtMemcpyKind /*kind*/,
                          aclrtStream stream) {
  return Guard(__func__, [&, call = __func__] {
    const std::optional<Transfer> copy = Copy(dst, destMax, src, count);
    const auto target = FindStreamFromAnyThread(call, stream);
    if (RunInOrder(copy, *target)) Report(target->queue->Faults());
  });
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

// NOLINTBEGIN(readability-non-const-parameter): the prototypes are the API's.
aclError aclrtMemcpyBatch(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes, size_t numBatches,
                          aclrtMemcpyBatchAttr* attrs, size_t* attrsIndexes, size_t numAttrs,
                          size_t* failIndex) {
  return Guard(__func__, [&] {
    *Given(failIndex, "failIndex") = SIZE_MAX;
    CurrentContext();
    Batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs}.ForEach(*failIndex,
                                                                                          RunNow<Transfer>);
  });
}

aclError aclrtMemcpyBatchAsync(void** dsts, size_t* destMaxs, void** srcs, size_t* sizes, size_t numBatches,
                               aclrtMemcpyBatchAttr* attrs, size_t* attrsIndexes, size_t numAttrs,
                               size_t* failIndex, aclrtStream stream) {
  return Guard(__func__, [&] {
    *Given(failIndex, "failIndex") = SIZE_MAX;
    const auto target = FindStream(stream);
    bool waited = false;
    Batch{dsts, destMaxs, srcs, sizes, numBatches, attrs, attrsIndexes, numAttrs}.ForEach(
        *failIndex, [&](const std::optional<Transfer>& copy) { waited |= RunInOrder(copy, *target); });
    if (waited) Report(target->queue->Faults());
  });
}
// NOLINTEND(readability-non-const-parameter)
