// The module's entry point, and its devices and memory.
#include "runtime/backend.h"

#include <unistd.h>

#include <mutex>
#include <vector>

#include "cuda/device/backlog.h"
#include "cuda/device/check.h"
#include "cuda/device/preload.h"
#include "cuda/device/queue.h"
#include "cuda/device/registered.h"
#include "cuda/device/transfer.h"
#include "cuda/kernels.h"
#include "runtime/module.h"
#include "version.h"

namespace foothill::cuda {
namespace {

int CountDevices() {
  int driver = 0;
  int count = 0;
  const cudaError_t status = cudaGetDeviceCount(&count);
  if (status == cudaSuccess && count > 0) return count;
  Discard(status);
  Discard(cudaDriverGetVersion(&driver));
  if (status == cudaSuccess || status == cudaErrorNoDevice) {
    Fail(ACL_ERROR_RT_NO_DEVICE, "the NVIDIA driver finds no GPU");
  }
  if (driver == 0 || status == cudaErrorStubLibrary) {
    Fail(ACL_ERROR_RT_NO_DEVICE, "no NVIDIA driver is installed");
  }
  Fail(ACL_ERROR_RT_NO_DEVICE,
       "the NVIDIA driver, for CUDA {}.{}, cannot run a module built with CUDA {}.{}: {}", driver / 1000,
       driver % 1000 / 10, CUDART_VERSION / 1000, CUDART_VERSION % 1000 / 10, cudaGetErrorString(status));
}

// Device memory comes from the stream-ordered allocator, because cudaFree would wait for every stream. The
// pool is not the default one, whose settings belong to the program.
cudaMemPool_t CreatePool(int device) {
  cudaMemPoolProps properties = {};
  properties.allocType = cudaMemAllocationTypePinned;
  properties.location = {cudaMemLocationTypeDevice, device};
  cudaMemPool_t pool = nullptr;
  Check(cudaMemPoolCreate(&pool, &properties), "cudaMemPoolCreate");
  uint64_t kept_bytes = 64 << 20;  // So that small blocks are not mapped and unmapped each time.
  Check(cudaMemPoolSetAttribute(pool, cudaMemPoolAttrReleaseThreshold, &kept_bytes),
        "cudaMemPoolSetAttribute");
  return pool;
}

// False if there was not enough memory.
bool Allocated(cudaError_t status, const char* call) {
  status == cudaErrorMemoryAllocation ? Discard(status) : Check(status, call);
  return status == cudaSuccess;
}

class CudaBackend final : public Backend {
 public:
  explicit CudaBackend(const Settings& settings) : gpus_(settings.VisibleAmong(CountDevices())) {}

  int DeviceCount() override { return static_cast<int>(gpus_.size()); }

  MemoryInfo Memory(int device) override {
    size_t total = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
    size_t free = total;
    if (device != kHost) {
      UseDevice(gpus_[device]);
      Check(cudaMemGetInfo(&free, &total), "cudaMemGetInfo");
    }
    return {free, total};
  }

  void* Allocate(int device, size_t bytes, bool /*huge_pages*/) override {
    if (device == kHost) return AllocateOnHost(bytes);
    void* memory = nullptr;
    if (!Allocated(cudaMallocFromPoolAsync(&memory, bytes, Open(device), cudaStreamPerThread),
                   "cudaMallocFromPoolAsync"))
      return nullptr;
    Check(cudaStreamSynchronize(cudaStreamPerThread), "cudaStreamSynchronize");
    return memory;
  }

  void Release(int device, void* memory, size_t /*bytes*/) noexcept override {
    if (device != kHost) {
      Discard(cudaSetDevice(gpus_[device]));
      Discard(cudaFreeAsync(memory, cudaStreamPerThread));
      Discard(cudaStreamSynchronize(cudaStreamPerThread));
      return;
    }
    try {
      FreeHostMemoryIfIdle(static_cast<void**>(memory)[-1]);
    } catch (const std::exception&) {
      // The pages stay locked. If CUDA has failed, the next call says so.
    }
  }

  void Register(int device, void* memory, size_t bytes) override {
    UseDevice(gpus_[device]);
    RegisterMemory(memory, bytes);
  }

  void Unregister(void* memory) override { UnregisterMemory(memory); }

  Pages& VirtualPages() override {
    Fail(ACL_ERROR_RT_FEATURE_NOT_SUPPORT, "the CUDA back end has no virtual memory; use aclrtMalloc");
  }

  bool Advance() override { return Backlog::AdvanceAll(); }

  void TransferNow(int device, const Transfer& transfer) override {
    UseDevice(gpus_[device]);
    RunNow(transfer);
  }

  void FillNow(int device, const Fill& fill) override {
    UseDevice(gpus_[device]);
    RunNow(fill);
  }

  std::unique_ptr<Queue> CreateQueue(int device, HoldMemory hold) override {
    Open(device);
    return cuda::CreateQueue(gpus_[device], hold);
  }

  Needs NeedsOf(const Kernel& kernel) override {
    return std::visit([](const auto& any) { return cuda::NeedsOf(any); }, kernel);
  }

 private:
  // Makes the device current, prepares it the first time, and returns its pool.
  cudaMemPool_t Open(int device) {
    UseDevice(gpus_[device]);
    const std::lock_guard lock(pools_mutex_);
    if (pools_[device] == nullptr) {
      PreloadKernels();
      pools_[device] = CreatePool(gpus_[device]);
    }
    return pools_[device];
  }

  // CUDA aligns less strictly. The address that it gave is kept just before the block.
  void* AllocateOnHost(size_t bytes) {
    RequireOutsideHostFunction();
    FreeHostMemoryIfIdle();
    void* given = nullptr;
    if (!Allocated(cudaHostAlloc(&given, bytes + kHostPage, cudaHostAllocPortable), "cudaHostAlloc"))
      return nullptr;
    void* memory = static_cast<std::byte*>(given) + kHostPage - Address(given, 0) % kHostPage;
    static_cast<void**>(memory)[-1] = given;
    return memory;
  }

  // cudaFreeHost waits for every stream, so it is put off until none has work.
  void FreeHostMemoryIfIdle(void* another = nullptr) {
    const std::lock_guard lock(host_mutex_);
    if (another != nullptr) unused_host_memory_.push_back(another);
    if (unused_host_memory_.empty() || !AllQueuesIdle()) return;
    for (; !unused_host_memory_.empty(); unused_host_memory_.pop_back())
      Check(cudaFreeHost(unused_host_memory_.back()), "cudaFreeHost");
  }

  std::vector<int> gpus_;  // CUDA's number for each of the program's.
  std::mutex pools_mutex_;
  std::vector<cudaMemPool_t> pools_ = std::vector<cudaMemPool_t>(gpus_.size());
  std::mutex host_mutex_;
  std::vector<void*> unused_host_memory_;
};

}  // namespace
}  // namespace foothill::cuda

foothill::Backend* FoothillCreateBackend(const char* version, const foothill::Settings& settings) {
  if (std::string_view(version) != foothill::kVersion) {
    foothill::Fail(ACL_ERROR_RT_NO_DEVICE, "the CUDA module is from Foothill {}, but the library is {}",
                   foothill::kVersion, version);
  }
  return new foothill::cuda::CudaBackend(settings);
}
