#include "cuda/device/transfer.h"

#include <cstring>
#include <limits>

#include "cuda/device/check.h"

namespace foothill::cuda {
namespace {

bool IsOnHost(const void* address) {
  cudaPointerAttributes attributes = {};
  Check(cudaPointerGetAttributes(&attributes, address), "cudaPointerGetAttributes");
  return attributes.type == cudaMemoryTypeUnregistered || attributes.type == cudaMemoryTypeHost;
}

bool IsOnHost(const Transfer& transfer) { return IsOnHost(transfer.to) && IsOnHost(transfer.from); }
bool IsOnHost(const Fill& fill) { return IsOnHost(fill.to); }

template <class CopyRow>
void ForEachRow(const Transfer& transfer, CopyRow&& copy_row) {
  for (size_t row = 0; row < transfer.height; ++row) {
    copy_row(static_cast<std::byte*>(transfer.to) + row * transfer.to_pitch,
             static_cast<const std::byte*>(transfer.from) + row * transfer.from_pitch, transfer.width);
  }
}

void RunOnHost(const Transfer& transfer) { ForEachRow(transfer, std::memmove); }
void RunOnHost(const Fill& fill) { std::memset(fill.to, fill.byte, fill.count); }

// The calling thread's own stream waits for no other. A host function on it could: CUDA may run all of them
// on one thread.
template <class Request>
void RunAndWait(const Request& request) {
  if (IsOnHost(request)) return RunOnHost(request);
  Enqueue(request, cudaStreamPerThread);
  Check(cudaStreamSynchronize(cudaStreamPerThread), "cudaStreamSynchronize");
}

}  // namespace

void RunNow(const Transfer& transfer) { RunAndWait(transfer); }
void RunNow(const Fill& fill) { RunAndWait(fill); }

void Enqueue(const Transfer& transfer, cudaStream_t stream) {
  constexpr size_t kLargestPitch = std::numeric_limits<int32_t>::max();
  if (IsOnHost(transfer)) {
    // CUDA would make the caller wait for such a copy.
    EnqueueOnHost([transfer] { RunOnHost(transfer); }, stream);
  } else if (transfer.height > 1 && std::max(transfer.to_pitch, transfer.from_pitch) <= kLargestPitch) {
    Check(cudaMemcpy2DAsync(transfer.to, transfer.to_pitch, transfer.from, transfer.from_pitch,
                            transfer.width, transfer.height, cudaMemcpyDefault, stream),
          "cudaMemcpy2DAsync");
  } else {
    ForEachRow(transfer, [&](void* to, const void* from, size_t bytes) {
      Check(cudaMemcpyAsync(to, from, bytes, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
    });
  }
}

void Enqueue(const Fill& fill, cudaStream_t stream) {
  if (IsOnHost(fill)) {
    EnqueueOnHost([fill] { RunOnHost(fill); }, stream);
  } else {
    Check(cudaMemsetAsync(fill.to, fill.byte, fill.count, stream), "cudaMemsetAsync");
  }
}

void EnqueueOnHost(std::function<void()> work, cudaStream_t stream) {
  using Work = std::function<void()>;
  auto owned = std::make_unique<Work>(std::move(work));
  const auto run = [](void* argument) { (*std::unique_ptr<Work>(static_cast<Work*>(argument)))(); };
  Check(cudaLaunchHostFunc(stream, run, owned.get()), "cudaLaunchHostFunc");
  static_cast<void>(owned.release());
}

}  // namespace foothill::cuda
