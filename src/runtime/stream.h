// Streams: a back end's queues, under handles.
#pragma once

#include <atomic>
#include <string>

#include "runtime/backend.h"
#include "runtime/context.h"
#include "runtime/observer.h"

namespace foothill {

struct Stream {
  Stream(const Context& context, uint64_t serial, std::string words);

  // Every task of every kind passes through one of these. The first waits while the queue is full.
  void Submit(Task&& task) const {
    if (Observer* observer = ActiveObserver()) observer->Submitting(this, task);
    if (queue->Submit(std::move(task))) AwaitRoom();
  }
  void SubmitAndWait(Task&& task) const;

  void AwaitRoom() const;

  aclrtContext owner;
  int device;
  uint64_t number;   // Its own among all that the process has had.
  std::string name;  // For reports: "stream 2", or "the default stream of device 0".
  std::unique_ptr<Queue> queue;
  std::atomic<bool> had_subscriber = false;
};

// A context's first stream is its default one.
aclrtStream CreateStream(const Context& context);

// Waits for its work. With `force`, it first gives up on records and callbacks that this work is waiting for.
// A fault that it has not reported passes to its context and device.
void DestroyStream(aclrtStream handle, bool force);

// A null handle means the context's default stream.
std::shared_ptr<Stream> FindStream(const Context& context, aclrtStream handle);
inline std::shared_ptr<Stream> FindStream(aclrtStream handle) { return FindStream(CurrentContext(), handle); }

// Both throw the faults that the work has met.
void SynchronizeStream(const Stream& stream, Deadline deadline);
void SynchronizeDevice(int device, Deadline deadline);

// For releasing a context. The first waits as DestroyStream with `force` does, and gives the faults.
TaskFaults DrainStreamsOf(const Context& context);
void ForgetStreamsOf(const Context& context);

// Those of all finished work, on any device.
TaskFaults AllFaults();

}  // namespace foothill
