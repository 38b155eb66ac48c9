// What the runtime asks of a back end. Arguments have been checked; failures are thrown as Error.
#pragma once

#include <cstring>
#include <functional>
#include <memory>
#include <variant>
#include <vector>

#include "core/arena.h"
#include "plan/executor.h"
#include "runtime/faults.h"
#include "runtime/futex.h"

namespace foothill {

struct Progress;
class WaitHistory;

// The first `count` waits of a stream.
struct WaitsBefore {
  std::shared_ptr<const WaitHistory> history;
  uint64_t count = 0;
};

// A point in a queue's work. It outlives the queue.
class Marker {
 public:
  virtual ~Marker() = default;
  virtual bool Reached() = 0;
  // Says whether it was reached in time.
  virtual bool Wait(Deadline deadline) = 0;
  // It is reached. Those of all the work that it comes after, on any queue.
  virtual TaskFaults Faults() = 0;
  // Both markers are reached.
  virtual double MillisecondsSince(Marker& start) = 0;

  std::shared_ptr<Progress> progress;  // What the checker knows of this point, if it is an event's.
  WaitsBefore waits;                   // Likewise only an event's has them.
};

// A tool's part in running a task on the CPU. It calls `perform`, with the task or with one that it makes of
// it.
template <class Work>
using Monitor = std::function<void(const Work& work, void (*perform)(const Work&))>;

// All that it takes to run an operator, as often as wanted.
struct Launch {
  // The frame still lacks the operands' addresses.
  Launch(std::shared_ptr<const Executor> planned, void* memory)
      : executor(std::move(planned)), workspace(memory) {
    const uintptr_t aligned = Address(workspace, Arena::kAlignment - 1) & -Arena::kAlignment;
    frame.buffers.Append(reinterpret_cast<void*>(aligned));
    frame.scratch = reinterpret_cast<std::byte*>(aligned + plan().scratch_offset);
  }

  // For a graph or a monitor. No tool listens to the copy yet.
  Launch(const Launch& other) : executor(other.executor), workspace(other.workspace), is_copy(true) {
    for (void* buffer : other.frame.buffers) frame.buffers.Append(buffer);
    frame.scratch = other.frame.scratch;
  }
  Launch(Launch&&) = default;

  const Plan& plan() const { return executor->plan; }

  std::shared_ptr<const Executor> executor;
  void* workspace;  // As the program gave it.
  bool is_copy = false;
  Frame frame;
  std::shared_ptr<const Monitor<Launch>> monitor = nullptr;
};

// `height` rows of `width` bytes, neither of them zero. Either end may be host or device memory.
// If the ends overlap, the result is as if all rows had been read first.
struct Transfer {
  size_t ToBytes() const { return (height - 1) * to_pitch + width; }
  size_t FromBytes() const { return (height - 1) * from_pitch + width; }
  bool Overlaps() const {
    return Address(to, 0) < Address(from, 0) + FromBytes() && Address(from, 0) < Address(to, 0) + ToBytes();
  }

  // On this thread, in host memory. Rows that move down go first to last, and those that move up last to
  // first, so that none lands on one that has yet to move.
  void MoveRows(size_t begin, size_t end) const {
    const auto move_if = [this](size_t row, bool up) {
      void* target = static_cast<std::byte*>(to) + row * to_pitch;
      const void* source = static_cast<const std::byte*>(from) + row * from_pitch;
      if (std::greater<>()(target, source) == up) std::memmove(target, source, width);
    };
    for (size_t row = begin; row < end; ++row) move_if(row, /*up=*/false);
    for (size_t row = end; row-- > begin;) move_if(row, /*up=*/true);
  }

  void* to;
  size_t to_pitch;
  const void* from;
  size_t from_pitch;
  size_t width;
  size_t height;
  std::shared_ptr<const void> source_owner = nullptr;  // If `from` is a graph's copy of the program's bytes.
  std::shared_ptr<const Monitor<Transfer>> monitor = nullptr;
};

struct Fill {
  void* to;
  uint8_t byte;
  size_t count;
  std::shared_ptr<const Monitor<Fill>> monitor = nullptr;
};

// The program's own code.
struct HostCall {
  // On the queue's thread. An exception of the program's becomes an Error.
  void Run() const;

  std::function<void()> function;
  bool holds_queue = true;  // Whether later tasks wait for the function.
  // If set, it is run instead, and gets the function run on another thread.
  std::function<void(const std::function<void()>& function)> deliver = nullptr;
};

struct WaitFor {
  std::shared_ptr<Marker> marker;
};

using Task = std::variant<Launch, Transfer, Fill, HostCall, WaitFor>;

// While they live, the memory that a task names keeps its pages, even if the program frees it.
using Holds = std::vector<std::shared_ptr<const void>>;
using HoldMemory = Holds (*)(const Task& task);

// The most unfinished tasks that a stream holds.
inline constexpr Ticket kQueueDepth = 4096;

// Runs tasks in order. Any number of threads may call it at once. No wait reports a fault.
class Queue {
 public:
  // Does not wait: what was submitted still runs.
  virtual ~Queue() = default;

  // Never waits. True if there are now more than kQueueDepth unfinished tasks.
  virtual bool Submit(Task&& task) = 0;
  // Waits until there are no more than that, unless this thread may not wait.
  virtual void AwaitRoom() = 0;

  // Returns when the task is done. If it throws, the task was not submitted.
  virtual void SubmitAndWait(Task&& task) = 0;

  // Marks the end of the work submitted so far.
  virtual std::shared_ptr<Marker> Mark() = 0;

  virtual bool Idle() = 0;

  // Waits for the work submitted so far, and says whether it finished in time.
  virtual bool Drain(Deadline deadline) = 0;

  // Those of its finished work, and of all that this has waited for.
  virtual TaskFaults Faults() = 0;
};

// Stands for page-locked host memory where a device's number would be.
inline constexpr int kHost = -1;

// Page-locked and registered host memory start at a multiple of it.
inline constexpr size_t kHostPage = 4096;

// Device memory starts at a multiple of it. llama.cpp counts on that.
inline constexpr size_t kDeviceAlignment = 128;

struct MemoryInfo {
  uint64_t free;
  uint64_t total;
};

// What virtual memory asks of a back end. Addresses and sizes are multiples of kGranularity.
class Pages {
 public:
  static constexpr size_t kGranularity = 2 << 20;

  virtual ~Pages() = default;

  // Addresses that may not be touched, at `wanted` unless that is null.
  virtual void* Reserve(size_t bytes, void* wanted) = 0;
  virtual void Unreserve(void* addresses, size_t bytes) noexcept = 0;

  // Puts memory behind reserved addresses, and takes it away.
  virtual void Commit(void* addresses, size_t bytes) = 0;
  virtual void Decommit(void* addresses, size_t bytes) noexcept = 0;
  // Makes committed memory, or a block, zeros that take no room. Committed memory starts so.
  virtual void Clear(void* addresses, size_t bytes) noexcept = 0;
  // Where the runtime can touch such memory.
  virtual void* Touchable(void* address) { return address; }
};

class Backend : public KernelCosts {
 public:
  virtual int DeviceCount() = 0;
  virtual MemoryInfo Memory(int device) = 0;

  // Aligned to kDeviceAlignment, or on the host to a page. Null if there is not enough.
  virtual void* Allocate(int device, size_t bytes, bool huge_pages) = 0;
  // No queued work uses the memory.
  virtual void Release(int device, void* memory, size_t bytes) noexcept = 0;

  // Makes the program's own memory page-locked. Operators can then use it, at the same address.
  virtual void Register(int device, void* memory, size_t bytes) = 0;
  virtual void Unregister(void* memory) = 0;

  // Fails with 207000 if the back end has no virtual memory.
  virtual Pages& VirtualPages() = 0;

  // Lets go of what finished tasks hold. Says whether any kernel or copy is running, so that more will
  // follow.
  virtual bool Advance() = 0;

  // These wait for no queue, and return when they are done.
  virtual void TransferNow(int device, const Transfer& transfer) = 0;
  virtual void FillNow(int device, const Fill& fill) = 0;

  // The queue calls `hold` for each task that may outlast its Submit.
  virtual std::unique_ptr<Queue> CreateQueue(int device, HoldMemory hold) = 0;
};

// The back end that the settings choose. Throws if they are bad.
Backend& ActiveBackend();

// The CPU's, with no tool round it.
Backend& PlainCpuBackend();

// Defined by src/cpu.
std::unique_ptr<Backend> CreateCpuBackend();

}  // namespace foothill
