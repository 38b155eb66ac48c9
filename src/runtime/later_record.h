#pragma once

#include "runtime/backend.h"
#include "runtime/fork_safe_mutex.h"

namespace foothill {

// What a stream waits for when its wait was queued before the event's record.
class LaterRecord final : public Marker {
 public:
  LaterRecord();

  // It stands for this marker from now on. With null, the record will never come: the wait ends with a fault.
  void Settle(const std::shared_ptr<Marker>& record) noexcept;

  // Null until it is settled with one.
  std::shared_ptr<Marker> Record();

  bool Reached() override;
  bool Wait(Deadline deadline) override;
  TaskFaults Faults() override;
  double MillisecondsSince(Marker& /*start*/) override { FailInternally("a wait was timed as a record"); }

 private:
  ForkSafeMutex mutex_;
  Condition settled_changed_;
  bool settled_ = false;
  std::shared_ptr<Marker> record_;
};

}  // namespace foothill
