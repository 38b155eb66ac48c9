// Streams: a back end's queues, under handles.
#pragma once

#include <vector>

#include "runtime/backend.h"
#include "runtime/context.h"
#include "runtime/observer.h"

namespace foothill {

struct Stream {
  // Every task of every kind passes through one of these.
  void Submit(Task&& task) const {
    if (Observer* observer = ActiveObserver()) observer->Submitting(this, task);
    queue->Submit(std::move(task));
  }
  void SubmitAndWait(Task&& task) const;

  aclrtContext owner;
  int device;
  uint64_t number;   // Its own among all that the process has had.
  std::string name;  // For reports: "stream 2", or "the default stream of device 0".
  std::unique_ptr<Queue> queue;
};

// A context's first stream is its default one.
aclrtStream CreateStream(const Context& context);

// Waits for its work. A fault that it has not reported passes to its device.
void DestroyStream(aclrtStream handle);

// A null handle means the context's default stream.
std::shared_ptr<Stream> FindStream(const Context& context, aclrtStream handle);
inline std::shared_ptr<Stream> FindStream(aclrtStream handle) { return FindStream(CurrentContext(), handle); }

// Both throw the faults that the work has met, and clear them.
void SynchronizeStream(Stream& stream, std::optional<std::chrono::milliseconds> timeout);
void SynchronizeDevice(int device);

// The end of all work that is unfinished now, on any device.
std::vector<std::shared_ptr<Marker>> MarkUnfinishedWork();

// For releasing a context or a device.
void DrainStreamsOf(const Context& context);
void ForgetStreamsOf(const Context& context);
void ForgetFaultsOf(int device);  // Unless it has another context, which could still report them.

}  // namespace foothill
