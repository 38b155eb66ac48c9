#include "cuda/device/transfer.h"

#include <cstring>
#include <limits>

#include "cuda/device/check.h"
#include "cuda/device/registered.h"

namespace foothill::cuda {
namespace {

// The device that holds the address, or kHost.
int OwnerOf(const void* address) {
  cudaPointerAttributes attributes = {};
  Check(cudaPointerGetAttributes(&attributes, address), "cudaPointerGetAttributes");
  const bool on_host = attributes.type == cudaMemoryTypeUnregistered || attributes.type == cudaMemoryTypeHost;
  return on_host ? kHost : attributes.device;
}

bool IsOnHost(const Transfer& transfer) {
  return OwnerOf(transfer.to) == kHost && OwnerOf(transfer.from) == kHost;
}
bool IsOnHost(const Fill& fill) { return OwnerOf(fill.to) == kHost; }

template <class CopyRow>
void ForEachRow(const Transfer& transfer, CopyRow&& copy_row) {
  for (size_t row = 0; row < transfer.height; ++row) {
    copy_row(static_cast<std::byte*>(transfer.to) + row * transfer.to_pitch,
             static_cast<const std::byte*>(transfer.from) + row * transfer.from_pitch, transfer.width);
  }
}

void RunOnHost(const Transfer& transfer) { transfer.MoveRows(0, transfer.height); }
void RunOnHost(const Fill& fill) { std::memset(fill.to, fill.byte, fill.count); }

bool FitsOne2dCopy(const Transfer& transfer) {
  constexpr size_t kLargestPitch = std::numeric_limits<int32_t>::max();
  return transfer.height > 1 && std::max(transfer.to_pitch, transfer.from_pitch) <= kLargestPitch;
}

// Of a registered range.
bool CrossesAnEnd(const Transfer& transfer) {
  return BytesBeforeAnEnd(transfer.to, transfer.ToBytes()) < transfer.ToBytes() ||
         BytesBeforeAnEnd(transfer.from, transfer.FromBytes()) < transfer.FromBytes();
}

// A pool is mapped only on its own device. A peer copy needs no mapping, nor a link between the devices.
void EnqueueBetweenDevices(const Transfer& transfer, int to_device, int from_device, cudaStream_t stream) {
  if (!FitsOne2dCopy(transfer)) {
    return ForEachRow(transfer, [&](void* to, const void* from, size_t bytes) {
      Check(cudaMemcpyPeerAsync(to, to_device, from, from_device, bytes, stream), "cudaMemcpyPeerAsync");
    });
  }
  cudaMemcpy3DPeerParms copy = {};
  copy.dstPtr = {transfer.to, transfer.to_pitch, transfer.width, transfer.height};
  copy.dstDevice = to_device;
  copy.srcPtr = {const_cast<void*>(transfer.from), transfer.from_pitch, transfer.width, transfer.height};
  copy.srcDevice = from_device;
  copy.extent = {transfer.width, transfer.height, 1};
  Check(cudaMemcpy3DPeerAsync(&copy, stream), "cudaMemcpy3DPeerAsync");
}

// CUDA leaves the result of overlapping ends undefined.
void EnqueueThroughCopy(const Transfer& transfer, cudaStream_t stream) {
  const auto& [to, to_pitch, from, from_pitch, width, height, source_owner, monitor] = transfer;
  void* memory = nullptr;
  Check(cudaMallocAsync(&memory, width * height, stream), "cudaMallocAsync");
  const auto release = [stream](void* rows) { Discard(cudaFreeAsync(rows, stream)); };
  const std::unique_ptr<void, decltype(release)> rows(memory, release);
  Enqueue(Transfer{rows.get(), width, from, from_pitch, width, height}, stream);
  Enqueue(Transfer{to, to_pitch, rows.get(), width, width, height}, stream);
}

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
  const int to_owner = OwnerOf(transfer.to);
  const int from_owner = OwnerOf(transfer.from);
  if (to_owner == kHost && from_owner == kHost) {
    // CUDA would make the caller wait for such a copy.
    EnqueueOnHost([transfer] { RunOnHost(transfer); }, stream);
  } else if (transfer.Overlaps()) {
    EnqueueThroughCopy(transfer, stream);
  } else if (to_owner != kHost && from_owner != kHost && to_owner != from_owner) {
    EnqueueBetweenDevices(transfer, to_owner, from_owner, stream);
  } else if (FitsOne2dCopy(transfer) && !CrossesAnEnd(transfer)) {
    Check(cudaMemcpy2DAsync(transfer.to, transfer.to_pitch, transfer.from, transfer.from_pitch,
                            transfer.width, transfer.height, cudaMemcpyDefault, stream),
          "cudaMemcpy2DAsync");
  } else {
    ForEachRow(transfer, [&](std::byte* to, const std::byte* from, size_t bytes) {
      for (size_t done = 0, piece = 0; done < bytes; done += piece) {
        piece = BytesBeforeAnEnd(to + done, BytesBeforeAnEnd(from + done, bytes - done));
        Check(cudaMemcpyAsync(to + done, from + done, piece, cudaMemcpyDefault, stream), "cudaMemcpyAsync");
      }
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
