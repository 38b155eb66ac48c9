// What the runtime asks of a back end. Arguments have been checked; failures are thrown as Error.
#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <variant>

#include "core/arena.h"
#include "plan/executor.h"

namespace foothill {

struct Progress;

// A point in a queue's work. It outlives the queue.
class Marker {
 public:
  virtual ~Marker() = default;
  virtual bool Reached() = 0;
  virtual void Wait() = 0;
  // Both markers are timed and reached.
  virtual double MillisecondsSince(Marker& start) = 0;

  std::shared_ptr<const Progress> progress;  // What the checker knows of this point, if it is an event's.
};

// All that it takes to run an operator, as often as wanted.
struct Launch {
  // The frame still lacks the operands' addresses.
  Launch(std::shared_ptr<const Executor> planned, void* memory)
      : executor(std::move(planned)), workspace(memory) {
    const uintptr_t aligned = Address(workspace, Arena::kAlignment - 1) & -Arena::kAlignment;
    frame.buffers.Append(reinterpret_cast<void*>(aligned));
    frame.scratch = reinterpret_cast<std::byte*>(aligned + plan().scratch_offset);
  }

  const Plan& plan() const { return executor->plan; }

  std::shared_ptr<const Executor> executor;
  void* workspace;  // As the program gave it.
  Frame frame;
};

// `height` rows of `width` bytes, neither of them zero. Either end may be host or device memory.
struct Transfer {
  void* to;
  size_t to_pitch;
  const void* from;
  size_t from_pitch;
  size_t width;
  size_t height;
};

struct Fill {
  void* to;
  uint8_t byte;
  size_t count;
};

struct HostCall {
  void (*function)(void*);
  void* argument;
};

struct WaitFor {
  std::shared_ptr<Marker> marker;
};

using Task = std::variant<Launch, Transfer, Fill, HostCall, WaitFor>;

// Runs tasks in order. Any number of threads may call it at once.
class Queue {
 public:
  // Does not wait: what was submitted still runs.
  virtual ~Queue() = default;

  virtual void Submit(Task&& task) = 0;

  // Returns when the task is done, and reports no fault. If it throws, the task was not submitted.
  virtual void SubmitAndWait(Task&& task) = 0;

  // Marks the end of the work submitted so far.
  virtual std::shared_ptr<Marker> Mark(bool timed) = 0;

  virtual bool Idle() = 0;

  // Waits for the work submitted so far, and says whether it finished in time.
  virtual bool Drain(std::optional<std::chrono::milliseconds> timeout) = 0;

  // The first fault in finished work since the last call.
  virtual std::optional<Error> TakeFault() = 0;
};

// Stands for page-locked host memory where a device's number would be.
inline constexpr int kHost = -1;

struct MemoryInfo {
  uint64_t free;
  uint64_t total;
};

class Backend : public KernelCosts {
 public:
  virtual int DeviceCount() = 0;
  virtual MemoryInfo Memory(int device) = 0;

  // 64-byte aligned, or null if there is not enough.
  virtual void* Allocate(int device, size_t bytes, bool huge_pages) = 0;
  // No queued work uses the memory.
  virtual void Release(int device, void* memory) noexcept = 0;

  // These wait for no queue, and return when they are done.
  virtual void TransferNow(int device, const Transfer& transfer) = 0;
  virtual void FillNow(int device, const Fill& fill) = 0;

  virtual std::unique_ptr<Queue> CreateQueue(int device) = 0;
};

// The back end that the settings choose. Throws if they are bad.
Backend& ActiveBackend();

// Defined by src/cpu.
std::unique_ptr<Backend> CreateCpuBackend();

}  // namespace foothill
