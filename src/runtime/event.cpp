#include "runtime/event.h"

#include <map>
#include <utility>

#include "runtime/capture.h"
#include "runtime/handle_table.h"
#include "runtime/later_record.h"
#include "runtime/once.h"
#include "runtime/wait_history.h"

namespace foothill {
namespace {

struct Event {
  aclrtContext owner;
  EventState state;
  bool is_for_streams;
  bool reset_behind_record = false;  // The reset was queued before the record that it follows.
};

auto& Events() { return Immortal<HandleTable<Event, HandleKind::kEvent>>(); }

std::shared_ptr<Event> RequireLive(std::shared_ptr<Event> event) {
  if (!event) Fail(ACL_ERROR_RT_INVALID_HANDLE, "the event has been destroyed, or is not an event");
  return event;
}

// A stream's wait that was queued while its event had no record.
struct EarlyWait {
  uint64_t stream;
  std::shared_ptr<LaterRecord> record;
  bool before_reset = false;  // Later waits are for a later record.
};

// Its lock guards each event's state too.
struct EarlyWaits {
  // Gives the marker to the waits that are next in turn, and says whether a reset follows them. A stream
  // cannot wait for a record that itself comes after that wait.
  bool Settle(aclrtEvent event, const std::shared_ptr<Marker>& marker) {
    bool reset = false;
    for (auto [wait, end] = by_event.equal_range(event); wait != end && !reset; wait = by_event.erase(wait)) {
      LaterRecord& record = *wait->second.record;
      record.Settle(WaitHistory::ComesAfter(*marker, record) ? nullptr : marker);
      reset = wait->second.before_reset;
    }
    return reset;
  }

  // A cycle passes through an early wait, so a wait that is queued while there is none can be in no cycle.
  void Note(const Stream& waiter, const std::shared_ptr<Marker>& awaited) const {
    if (by_event.empty()) return;
    if (!waiter.waits) waiter.waits = std::make_shared<WaitHistory>();
    waiter.waits->Add(awaited);
  }

  template <class Predicate>
  void Abandon(const Predicate& abandons) {
    for (auto wait = by_event.begin(); wait != by_event.end();) {
      if (!abandons(wait->first, wait->second)) {
        ++wait;
        continue;
      }
      wait->second.record->Settle(nullptr);
      wait = by_event.erase(wait);
    }
  }

  void AbandonFor(const void* event) {
    const auto [first, end] = by_event.equal_range(event);
    for (auto wait = first; wait != end; ++wait) wait->second.record->Settle(nullptr);
    by_event.erase(first, end);
  }

  ForkSafeMutex mutex;
  std::multimap<const void*, EarlyWait> by_event;  // Each event's are oldest first.
};

void TolerateWaitWithNoRecord() {
  Observer* observer = ActiveObserver();
  if (observer == nullptr) return;
  observer->Tolerated(
      "aclrtStreamWaitEvent",
      {"event not recorded", "the event has no record, so the wait does nothing; a chip would give 107000",
       "record the event first, or create it with aclrtCreateEventExWithFlag"});
}

void NoteStreamsUse(const Event& event, const char* call) {
  Observer* observer = ActiveObserver();
  if (observer == nullptr || event.is_for_streams) return;
  observer->Tolerated(
      call, {"event without sync",
             "the event was made with flags that lack ACL_EVENT_SYNC, so a chip does not support this call",
             "add ACL_EVENT_SYNC to its flags"});
}

}  // namespace

aclrtEvent CreateEvent(const Context& context, Unrecorded unrecorded, bool is_for_streams) {
  NoteDeviceUse("aclrtCreateEvent");
  return Events().Add(std::make_shared<Event>(Event{context.handle, {nullptr, unrecorded}, is_for_streams}));
}

void DestroyEvent(aclrtEvent handle) {
  auto& waits = Immortal<EarlyWaits>();
  const auto event = RequireLive(Events().Remove(handle));
  const auto lock = waits.mutex.Lock();
  waits.AbandonFor(handle);
}

void RecordEvent(aclrtEvent handle, const Stream& stream) {
  const auto event = RequireLive(Events().Find(handle));
  auto& waits = Immortal<EarlyWaits>();
  NoteUseOf(stream, "aclrtRecordEvent");
  if (auto captured = CaptureRecord(stream)) {
    const auto lock = waits.mutex.Lock();
    event->reset_behind_record = false;
    return event->state.marker.swap(captured);
  }
  Observer* observer = ActiveObserver();
  auto progress = observer != nullptr ? observer->ProgressOf(stream) : nullptr;
  auto marker = stream.queue->Mark();
  marker->progress = std::move(progress);

  const auto lock = waits.mutex.Lock();
  if (stream.waits) marker->waits = {stream.waits, stream.waits->count()};
  event->reset_behind_record = waits.Settle(handle, marker);
  event->state.marker.swap(marker);
}

// On a stream that is waiting for a later record, the reset comes after that record.
void ResetEvent(aclrtEvent handle, const Stream& stream) {
  const auto event = RequireLive(Events().Find(handle));
  NoteStreamsUse(*event, "aclrtResetEvent");
  std::shared_ptr<Marker> previous;  // It outlives the lock.
  auto& waits = Immortal<EarlyWaits>();
  const auto lock = waits.mutex.Lock();
  event->state.marker.swap(previous);
  const auto [first, end] = waits.by_event.equal_range(handle);
  for (auto wait = end; wait != first && !(--wait)->second.before_reset;) {
    if (wait->second.stream != stream.number) continue;
    std::prev(end)->second.before_reset = true;
    break;
  }
}

void QueueWaitForEvent(aclrtEvent handle, const std::shared_ptr<Stream>& waiter) {
  const Stream& stream = *waiter;
  const auto event = RequireLive(Events().Find(handle));
  NoteStreamsUse(*event, "aclrtStreamWaitEvent");
  auto& waits = Immortal<EarlyWaits>();
  Lock lock = waits.mutex.Lock();
  RequireLive(Events().Find(handle));  // One that is destroyed from now on will find this wait.
  std::shared_ptr<Marker> marker = event->reset_behind_record ? nullptr : event->state.marker;
  if (CaptureWait(waiter, marker)) return;
  if (!marker && event->state.unrecorded == Unrecorded::kHoldsWaiters)
    marker = waits.by_event.insert({handle, {stream.number, std::make_shared<LaterRecord>()}})->second.record;
  if (marker) waits.Note(stream, marker);
  lock.unlock();
  if (marker) return stream.Submit(WaitFor{std::move(marker)});
  if (event->state.unrecorded == Unrecorded::kIsAMistake) TolerateWaitWithNoRecord();
}

EventState StateOf(aclrtEvent handle) {
  const auto event = RequireLive(Events().Find(handle));
  const auto lock = Immortal<EarlyWaits>().mutex.Lock();
  return event->state;
}

void AbandonWaitsOf(const Stream& stream) {
  auto& waits = Immortal<EarlyWaits>();
  const auto lock = waits.mutex.Lock();
  waits.Abandon([&](const void* /*event*/, const EarlyWait& wait) { return wait.stream == stream.number; });
}

void ForgetEventsOf(const Context& context) {
  Events().RemoveAll([&](const Event& event) { return event.owner == context.handle; },
                     context.is_default ? NoteLostInReset : nullptr);
  auto& waits = Immortal<EarlyWaits>();
  const auto lock = waits.mutex.Lock();
  waits.Abandon([](const void* event, const EarlyWait& /*wait*/) { return Events().Find(event) == nullptr; });
}

}  // namespace foothill
