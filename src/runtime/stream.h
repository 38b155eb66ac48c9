// Streams: a back end's queues, under handles.
#pragma once

#include <atomic>
#include <string>

#include "runtime/backend.h"
#include "runtime/context.h"
#include "runtime/memory.h"
#include "runtime/observer.h"

namespace foothill {

struct Stream {
  Stream(const Context& context, uint64_t serial, std::string words);

  // Every task of every kind passes through one of these. The first waits while the queue is full.
  void Submit(Task&& task) const {
    if (is_capturing.load(std::memory_order_relaxed) && Record(task)) return;
    if (Observer* observer = ActiveObserver()) observer->Submitting(this, task);
    if (queue->Submit(std::move(task))) AwaitRoom();
  }
  void SubmitAndWait(Task&& task) const;

  // It runs with this stream's context current.
  void SubmitHostFunction(const std::function<void()>& function) const;

  void AwaitRoom() const;
  // Moves the task into the capture that this stream is in, if it still is.
  bool Record(Task& task) const;

  aclrtContext owner;
  int device;
  bool is_default;
  uint64_t number;   // Its own among all that the process has had.
  std::string name;  // For reports: "stream 2", or "the default stream of device 0".
  std::unique_ptr<Queue> queue;
  mutable std::shared_ptr<WaitHistory> waits;  // Null until one matters. The events' lock guards it.
  std::atomic<bool> had_subscriber = false;
  mutable std::atomic<bool> is_capturing = false;
};

// A context's first stream is its default one.
aclrtStream CreateStream(const Context& context);

// Waits for its work. With `force`, it first gives up on records and callbacks that this work is waiting for.
// A fault that it has not reported passes to its context and device.
void DestroyStream(aclrtStream handle, bool force);

// For the calls that a chip allows only in the context that made the stream.
void NoteUseOf(const Stream& stream, const char* call);

// A null handle means the context's default stream.
std::shared_ptr<Stream> FindStream(const Context& context, aclrtStream handle);
inline std::shared_ptr<Stream> FindStream(aclrtStream handle) { return FindStream(CurrentContext(), handle); }
// For the calls that llama.cpp makes on any thread: only the default stream needs a context.
std::shared_ptr<Stream> FindStreamFromAnyThread(const char* call, aclrtStream handle);

// These throw the faults that the work has met.
void SynchronizeStream(const Stream& stream, Deadline deadline);
// With no device, it waits for them all.
void SynchronizeDevice(std::optional<int> device, Deadline deadline);

// The memory that a task reads or writes.
InlineVector<AddressRange, 8> NamedMemory(const Task& task);

// For releasing a context. The first waits as DestroyStream with `force` does, and gives the faults.
TaskFaults DrainStreamsOf(const Context& context);
void ForgetStreamsOf(const Context& context);

// Those of all finished work, on any device.
TaskFaults AllFaults();

}  // namespace foothill
