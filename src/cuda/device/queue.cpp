#include "cuda/device/queue.h"

#include <algorithm>
#include <latch>
#include <map>
#include <mutex>
#include <set>
#include <thread>
#include <utility>

#include "cuda/device/backlog.h"
#include "cuda/device/check.h"
#include "cuda/device/transfer.h"
#include "cuda/kernels.h"
#include "runtime/once.h"
#include "runtime/threads.h"

namespace foothill::cuda {
namespace {

struct DestroyStream {
  void operator()(cudaStream_t stream) const { Discard(cudaStreamDestroy(stream)); }
};

// CUDA has no timed wait.
template <class Done>
bool Poll(const Done& done, Deadline deadline) {
  for (; !done(); std::this_thread::sleep_for(std::chrono::microseconds(50))) {
    if (deadline && Clock::now() >= *deadline) return false;
  }
  return true;
}

class CudaMarker final : public Marker {
 public:
  // No task is being submitted.
  CudaMarker(cudaStream_t stream, std::shared_ptr<Backlog> backlog)
      : backlog_(std::move(backlog)), ticket_(backlog_->Last()) {
    Check(cudaEventRecord(event(), stream), "cudaEventRecord");
  }

  bool Reached() override {
    RequireOutsideHostFunction();
    return Finished(cudaEventQuery(event()), "cudaEventQuery");
  }

  bool Wait(Deadline deadline) override {
    if (deadline) return Poll([this] { return Reached(); }, deadline);
    RequireOutsideHostFunction();
    Check(cudaEventSynchronize(event()), "cudaEventSynchronize");
    return true;
  }

  TaskFaults Faults() override { return backlog_->FaultsUpTo(ticket_); }

  double MillisecondsSince(Marker& start) override {
    float milliseconds = 0;
    Check(cudaEventElapsedTime(&milliseconds, static_cast<CudaMarker&>(start).event(), event()),
          "cudaEventElapsedTime");
    return milliseconds;
  }

  cudaEvent_t event() const { return event_.get(); }

 private:
  Event event_ = CreateEvent(/*timed=*/true);
  std::shared_ptr<Backlog> backlog_;
  Ticket ticket_;
};

// Holds the stream in a host function. That may not call CUDA, so a thread of its own waits for the marker.
void HoldUntil(const std::shared_ptr<Marker>& marker, cudaStream_t stream) {
  const auto reached = std::make_shared<std::latch>(1);
  StartThread("foothill-event", [marker, reached] {
    try {
      marker->Wait(std::nullopt);
    } catch (const std::exception&) {
      // CUDA has failed, and the program's next call says so.
    }
    reached->count_down();
  });
  EnqueueOnHost([reached] { reached->wait(); }, stream);
}

// Freeing these could wait for every stream, so a destroyed queue leaves them for the device's next one.
struct ReusedResources {
  uint64_t* fault_words = nullptr;  // The two of a FaultChannel.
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
    Check(cudaMalloc(&words, 2 * sizeof(uint64_t)), "cudaMalloc");
    registry.spare.insert({device, {static_cast<uint64_t*>(words), nullptr}});
  }
  return registry.spare.extract(device);
}

class CudaQueue final : public Queue {
 public:
  CudaQueue(int device, HoldMemory hold) : device_(device), hold_(hold) {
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

  // A task that fails half way is in the backlog too, since some of it may run.
  bool Submit(Task&& task) override {
    cudaStream_t stream = Stream();
    std::list<UnfinishedTask> node;
    node.push_back({hold_(task)});
    {
      const std::lock_guard lock(submit_mutex_);
      const auto append = [&] {
        Discard(cudaEventRecord(node.front().end.get(), stream));
        backlog_->Append(node);
      };
      try {
        std::visit([&](const auto& any) { this->Add(any, stream, node.front()); }, task);
      } catch (...) {
        append();
        throw;
      }
      append();
    }
    return backlog_->IsFull();
  }

  void AwaitRoom() override {
    Poll([this] { return !backlog_->IsFull(); }, std::nullopt);
  }

  void SubmitAndWait(Task&& task) override {
    Submit(std::move(task));
    Drain(std::nullopt);
  }

  std::shared_ptr<Marker> Mark() override {
    cudaStream_t stream = Stream();
    const std::lock_guard lock(submit_mutex_);
    return std::make_shared<CudaMarker>(stream, backlog_);
  }

  bool Idle() override { return Finished(cudaStreamQuery(Stream()), "cudaStreamQuery"); }

  bool Drain(Deadline deadline) override {
    if (deadline) return Idle() || Mark()->Wait(deadline);
    Check(cudaStreamSynchronize(Stream()), "cudaStreamSynchronize");
    return true;
  }

  TaskFaults Faults() override { return backlog_->FaultsUpTo(backlog_->Last()); }

 private:
  cudaStream_t Stream() const {
    UseDevice(device_);
    return stream_.get();
  }

  void Add(const Launch& launch, cudaStream_t stream, UnfinishedTask& task) {
    task.computes = true;
    task.mailbox = BorrowMailbox();
    ReusedResources& own = reused_.mapped();
    const StreamResources resources{
        stream, {own.fault_words, own.fault_words + 1, task.mailbox.get(), launch.plan().name}, &own.solver};
    EnqueueSteps(launch.plan(), launch.frame, resources, [&](void* memory, uint8_t byte, size_t count) {
      Check(cudaMemsetAsync(memory, byte, count, stream), "cudaMemsetAsync");
    });
  }

  // A transfer or a fill.
  static void Add(const auto& request, cudaStream_t stream, UnfinishedTask& task) {
    task.computes = true;
    Enqueue(request, stream);
  }

  static void Add(const WaitFor& wait, cudaStream_t stream, UnfinishedTask& task) {
    if (const auto* own = dynamic_cast<const CudaMarker*>(wait.marker.get())) {
      Check(cudaStreamWaitEvent(stream, own->event()), "cudaStreamWaitEvent");
    } else {
      HoldUntil(wait.marker, stream);
    }
    task.awaited = wait.marker;
  }

  static void Add(const HostCall& call, cudaStream_t stream, UnfinishedTask& task) {
    const Error out_of_memory(ACL_ERROR_RT_MEMORY_ALLOCATION,
                              "a host function's failure ran out of host memory");
    task.host_failure = std::make_shared<std::optional<Error>>();
    const auto work = [call, out_of_memory, failure = task.host_failure] {
      in_host_function = true;
      try {
        call.Run();
      } catch (const Error& error) {
        *failure = error;
      } catch (const std::exception&) {
        *failure = out_of_memory;
      }
      in_host_function = false;
    };
    EnqueueOnHost(work, stream);
  }

  int device_;
  HoldMemory hold_;
  std::unique_ptr<CUstream_st, DestroyStream> stream_;
  std::multimap<int, ReusedResources>::node_type reused_;
  std::shared_ptr<Backlog> backlog_ = std::make_shared<Backlog>();
  std::mutex submit_mutex_;  // Launches from two threads may share a workspace, so their kernels must not
                             // interleave.
};

}  // namespace

std::unique_ptr<Queue> CreateQueue(int device, HoldMemory hold) {
  return std::make_unique<CudaQueue>(device, hold);
}

bool AllQueuesIdle() {
  auto& registry = Immortal<Registry>();
  const std::lock_guard lock(registry.mutex);
  return std::all_of(registry.streams.begin(), registry.streams.end(), [](cudaStream_t stream) {
    return Finished(cudaStreamQuery(stream), "cudaStreamQuery");
  });
}

}  // namespace foothill::cuda
