#include "cuda/device/queue.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "cuda/device/check.h"
#include "cuda/device/transfer.h"
#include "cuda/kernels.h"
#include "runtime/immortal.h"

namespace foothill::cuda {
namespace {

struct DestroyStream {
  void operator()(cudaStream_t stream) const { Discard(cudaStreamDestroy(stream)); }
};

struct DestroyEvent {
  void operator()(cudaEvent_t event) const { Discard(cudaEventDestroy(event)); }
};

class CudaMarker final : public Marker {
 public:
  CudaMarker(cudaStream_t stream, bool timed) {
    cudaEvent_t event = nullptr;
    Check(cudaEventCreateWithFlags(&event, timed ? cudaEventDefault : cudaEventDisableTiming),
          "cudaEventCreateWithFlags");
    event_.reset(event);
    Check(cudaEventRecord(event, stream), "cudaEventRecord");
  }

  bool Reached() override {
    RequireOutsideHostFunction();
    return Finished(cudaEventQuery(event()), "cudaEventQuery");
  }

  void Wait() override {
    RequireOutsideHostFunction();
    Check(cudaEventSynchronize(event()), "cudaEventSynchronize");
  }

  double MillisecondsSince(Marker& start) override {
    float milliseconds = 0;
    Check(cudaEventElapsedTime(&milliseconds, static_cast<CudaMarker&>(start).event(), event()),
          "cudaEventElapsedTime");
    return milliseconds;
  }

  cudaEvent_t event() const { return event_.get(); }

 private:
  std::unique_ptr<CUevent_st, DestroyEvent> event_;
};

// Freeing these could wait for every stream, so a destroyed queue leaves them for the device's next one.
struct ReusedResources {
  uint64_t* fault_words = nullptr;  // The two of a FaultChannel.
  FaultMailbox* mailbox = nullptr;
  std::shared_ptr<void> solver;
};

struct Registry {
  std::mutex mutex;
  std::set<cudaStream_t> streams;
  std::multimap<int, ReusedResources> spare;  // By device.
};

// As a node, so that handing them back allocates nothing.
auto TakeReusedResources(int device) {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  if (!registry.spare.contains(device)) {
    void* words = nullptr;
    void* mailbox = nullptr;
    Check(cudaMalloc(&words, 2 * sizeof(uint64_t)), "cudaMalloc");
    const cudaError_t status =
        cudaHostAlloc(&mailbox, sizeof(FaultMailbox), cudaHostAllocMapped | cudaHostAllocPortable);
    if (status != cudaSuccess) Discard(cudaFree(words));
    Check(status, "cudaHostAlloc");
    registry.spare.insert(
        {device, {static_cast<uint64_t*>(words), static_cast<FaultMailbox*>(mailbox), nullptr}});
  }
  auto node = registry.spare.extract(device);
  new (node.mapped().mailbox) FaultMailbox();
  return node;
}

class CudaQueue final : public Queue {
 public:
  explicit CudaQueue(int device) : device_(device) {
    UseDevice(device);
    cudaStream_t stream = nullptr;
    Check(cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking), "cudaStreamCreateWithFlags");
    stream_.reset(stream);
    reused_ = TakeReusedResources(device);
    auto& registry = Immortal<Registry>();
    const std::lock_guard lock(registry.mutex);
    registry.streams.insert(stream);
  }

  ~CudaQueue() override {
    // The runtime drains a stream before destroying it, so this waits only for a launch that raced with that.
    Discard(cudaStreamSynchronize(stream_.get()));
    auto& registry = Immortal<Registry>();
    const std::lock_guard lock(registry.mutex);
    registry.streams.erase(stream_.get());
    registry.spare.insert(std::move(reused_));
  }

  void Submit(Task&& task) override {
    std::visit([this, stream = Stream()](const auto& any) { this->Add(any, stream); }, task);
  }

  void SubmitAndWait(Task&& task) override {
    Submit(std::move(task));
    Drain(std::nullopt);
  }

  std::shared_ptr<Marker> Mark(bool timed) override { return std::make_shared<CudaMarker>(Stream(), timed); }

  bool Idle() override { return Finished(cudaStreamQuery(Stream()), "cudaStreamQuery"); }

  bool Drain(std::optional<std::chrono::milliseconds> timeout) override {
    if (!timeout) {
      Check(cudaStreamSynchronize(Stream()), "cudaStreamSynchronize");
      return true;
    }
    // CUDA has no timed wait.
    const auto deadline = std::chrono::steady_clock::now() + *timeout;
    if (Idle()) return true;
    for (CudaMarker end(Stream(), /*timed=*/false); !end.Reached();
         std::this_thread::sleep_for(std::chrono::microseconds(50))) {
      if (std::chrono::steady_clock::now() >= deadline) return false;
    }
    return true;
  }

  std::optional<Error> TakeFault() override {
    const std::lock_guard lock(fault_mutex_);
    const std::optional<Fault> fault = reused_.mapped().mailbox->Take();
    if (host_fault_ || !fault) return std::exchange(host_fault_, std::nullopt);
    return FaultMailbox::Describe(*fault).After(fmt::format("{}: ", fault->operator_name));
  }

 private:
  cudaStream_t Stream() const {
    UseDevice(device_);
    return stream_.get();
  }

  void Add(const Launch& launch, cudaStream_t stream) {
    ReusedResources& own = reused_.mapped();
    const StreamResources resources{
        stream, {own.fault_words, own.fault_words + 1, own.mailbox, launch.plan().name}, &own.solver};
    // Launches from two threads may share a workspace, so their kernels must not interleave.
    const std::lock_guard lock(launch_mutex_);
    EnqueueSteps(launch.plan(), launch.frame, resources, [&](void* memory, uint8_t byte, size_t count) {
      Check(cudaMemsetAsync(memory, byte, count, stream), "cudaMemsetAsync");
    });
  }

  static void Add(const Transfer& transfer, cudaStream_t stream) { Enqueue(transfer, stream); }
  static void Add(const Fill& fill, cudaStream_t stream) { Enqueue(fill, stream); }

  static void Add(const WaitFor& wait, cudaStream_t stream) {
    Check(cudaStreamWaitEvent(stream, static_cast<CudaMarker&>(*wait.marker).event()), "cudaStreamWaitEvent");
  }

  void Add(const HostCall& call, cudaStream_t stream) {
    const Error thrown(ACL_ERROR_RT_INTERNAL_ERROR, "a host function threw an exception");
    const auto work = [this, call, thrown] {
      in_host_function = true;
      try {
        call.function(call.argument);
      } catch (...) {
        const std::lock_guard lock(fault_mutex_);
        if (!reused_.mapped().mailbox->full()) host_fault_ = thrown;
      }
      in_host_function = false;
    };
    EnqueueOnHost(work, stream);
  }

  int device_;
  std::unique_ptr<CUstream_st, DestroyStream> stream_;
  std::multimap<int, ReusedResources>::node_type reused_;
  std::mutex launch_mutex_;
  std::mutex fault_mutex_;
  std::optional<Error> host_fault_;  // Older than any in the mailbox.
};

}  // namespace

std::unique_ptr<Queue> CreateQueue(int device) { return std::make_unique<CudaQueue>(device); }

bool AllQueuesIdle() {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  return std::all_of(registry.streams.begin(), registry.streams.end(), [](cudaStream_t stream) {
    return Finished(cudaStreamQuery(stream), "cudaStreamQuery");
  });
}

}  // namespace foothill::cuda
