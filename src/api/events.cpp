// Entry points for events.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/event.h"
#include "runtime/observer.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void Create(aclrtEvent* event, uint32_t flag, Unrecorded unrecorded) {
  Given(event, "event");
  RequireFlags(flag, ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE);
  *event = CreateEvent(CurrentContext(), unrecorded, (flag & ACL_EVENT_SYNC) != 0);
}

// It checks for a handle, and then for a context.
aclrtEvent Usable(aclrtEvent event, const char* name = "event") {
  Given(event, name);
  CurrentContext();
  return event;
}

// A program that is told that an event is complete has, in effect, waited for it.
bool IsComplete(Marker& marker) {
  const bool reached = marker.Reached();
  if (reached && marker.progress) ActiveObserver()->HostWaited(*marker.progress);
  return reached;
}

std::shared_ptr<Marker> ReachedMarker(aclrtEvent event, const char* name) {
  auto marker = StateOf(Usable(event, name)).marker;
  if (!marker) Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} has not been recorded", name);
  if (!IsComplete(*marker))
    Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} is not complete; synchronize it first", name);
  return marker;
}

// With no record, there is no work to wait for.
void Synchronize(const char* call, aclrtEvent event, int32_t timeout) {
  const Deadline deadline = DeadlineAfter(timeout);
  Given(event, "event");
  ContextIfAny(call);
  const auto marker = StateOf(event).marker;
  if (!marker) return;
  if (!marker->Wait(deadline))
    Fail(ACL_ERROR_RT_EVENT_SYNC_TIMEOUT, "the event's work did not finish within {} ms", timeout);
  if (marker->progress) ActiveObserver()->HostWaited(*marker->progress);
  Report(marker->Faults());
}

}  // namespace

aclError aclrtCreateEvent(aclrtEvent* event) {
  return Guard(__func__, [&] { Create(event, ACL_EVENT_SYNC, Unrecorded::kIsAMistake); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  const bool synchronizes = (flag & ACL_EVENT_SYNC) != 0;
  return Guard(__func__, [&] {
    Create(event, flag, synchronizes ? Unrecorded::kHoldsWaiters : Unrecorded::kIsAMistake);
  });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return Guard(__func__, [&] { Create(event, flag, Unrecorded::kIsComplete); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return Guard(__func__, [&, call = __func__] {
    if (WasLostInReset(call, Given(event, "event"))) return;
    ContextIfAny(call);
    DestroyEvent(event);
  });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&, call = __func__] {
    Given(event, "event");
    RecordEvent(event, *FindStreamFromAnyThread(call, stream));
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&] {
    Given(event, "event");
    ResetEvent(event, *FindStream(stream));
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return Guard(__func__, [&, call = __func__] {
    Given(event, "event");
    QueueWaitForEvent(event, FindStreamFromAnyThread(call, stream));
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Guard(__func__, [&, call = __func__] { Synchronize(call, event, -1); });
}

aclError aclrtSynchronizeEventWithTimeout(aclrtEvent event, int32_t timeout) {
  return Guard(__func__, [&, call = __func__] { Synchronize(call, event, timeout); });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return Guard(__func__, [&] {
    Given(status, "status");
    const auto [marker, unrecorded] = StateOf(Usable(event));
    const bool complete = marker ? IsComplete(*marker) : unrecorded == Unrecorded::kIsComplete;
    *status = complete ? ACL_EVENT_RECORDED_STATUS_COMPLETE : ACL_EVENT_RECORDED_STATUS_NOT_READY;
  });
}

aclError aclrtEventElapsedTime(float* ms, aclrtEvent startEvent, aclrtEvent endEvent) {
  return Guard(__func__, [&] {
    Given(ms, "ms");
    Given(endEvent, "endEvent");
    const auto start = ReachedMarker(startEvent, "startEvent");
    *ms = static_cast<float>(ReachedMarker(endEvent, "endEvent")->MillisecondsSince(*start));
  });
}
