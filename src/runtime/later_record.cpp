#include "runtime/later_record.h"

#include "runtime/observer.h"

namespace foothill {

LaterRecord::LaterRecord() {
  if (Observer* observer = ActiveObserver()) progress = observer->LaterProgress();
}

void LaterRecord::Settle(const std::shared_ptr<Marker>& record) noexcept {
  if (progress) ActiveObserver()->Settle(progress, record ? record->progress : nullptr);
  const auto lock = mutex_.Lock();
  record_ = record;
  settled_ = true;
  settled_changed_.NotifyAll();
}

std::shared_ptr<Marker> LaterRecord::Record() {
  const auto lock = mutex_.Lock();
  return record_;
}

bool LaterRecord::Reached() {
  Lock lock = mutex_.Lock();
  if (!settled_) return false;
  lock.unlock();
  return !record_ || record_->Reached();
}

bool LaterRecord::Wait(Deadline deadline) {
  Lock lock = mutex_.Lock();
  while (!settled_) {
    if (!settled_changed_.Wait(lock, deadline)) return false;
  }
  lock.unlock();
  return !record_ || record_->Wait(deadline);
}

TaskFaults LaterRecord::Faults() {
  if (const auto record = Record()) return record->Faults();
  return {std::make_shared<TaskFault>(Error(
      ACL_ERROR_RT_PARAM_INVALID,
      "aclrtStreamWaitEvent: the stream waited for an event that no other stream recorded before the event "
      "or the stream was destroyed, or the event was recorded behind the wait, on this stream or on one "
      "that waits for it, so later work ran too early"))};
}

}  // namespace foothill
