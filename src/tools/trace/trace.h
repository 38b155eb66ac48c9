// Joins the timeline to the runtime.
#pragma once

#include "runtime/observer.h"

namespace foothill::trace {

// Without FOOTHILL_TRACE it does nothing.
class TimelineObserver : public Observer {
 public:
  // Opens the file, or fails with 100000. The back end then records the copies that use no stream.
  void Wrap(std::unique_ptr<Backend>& backend) override;

  // The queue then records its tasks, on a track with the stream's number and name.
  void Wrap(std::unique_ptr<Queue>& queue, const Stream& stream) override;

  void MemoryInUse(int device, uint64_t bytes) noexcept override;
};

}  // namespace foothill::trace
