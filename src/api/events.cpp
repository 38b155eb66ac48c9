// Entry points for events.
#include "acl/acl.h"
#include "api/arguments.h"
#include "runtime/event.h"
#include "runtime/observer.h"
#include "runtime/stream.h"

using namespace foothill;

namespace {

void Create(aclrtEvent* event, uint32_t flag) {
  Given(event, "event");
  RequireFlags(flag, ACL_EVENT_SYNC | ACL_EVENT_CAPTURE_STREAM_PROGRESS | ACL_EVENT_TIME_LINE);
  *event = CreateEvent(CurrentContext());
}

// Every event call needs a handle, and then a context.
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
  auto marker = EventMarker(Usable(event, name));
  if (!marker) Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} has not been recorded", name);
  if (!IsComplete(*marker))
    Fail(ACL_ERROR_RT_EVENT_TIMESTAMP_INVALID, "{} is not complete; synchronize it first", name);
  return marker;
}

}  // namespace

aclError aclrtCreateEvent(aclrtEvent* event) {
  return Guard(__func__, [&] { Create(event, 0); });
}

aclError aclrtCreateEventWithFlag(aclrtEvent* event, uint32_t flag) {
  return Guard(__func__, [&] { Create(event, flag); });
}

aclError aclrtCreateEventExWithFlag(aclrtEvent* event, uint32_t flag) {
  return Guard(__func__, [&] { Create(event, flag); });
}

aclError aclrtDestroyEvent(aclrtEvent event) {
  return Guard(__func__, [&] { DestroyEvent(Usable(event)); });
}

aclError aclrtRecordEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&] {
    Given(event, "event");
    const auto recorder = FindStream(stream);
    Observer* observer = ActiveObserver();
    auto progress = observer != nullptr ? observer->ProgressOf(*recorder) : nullptr;
    auto marker = recorder->queue->Mark(/*timed=*/true);
    marker->progress = std::move(progress);
    SetEventMarker(event, std::move(marker));
  });
}

aclError aclrtResetEvent(aclrtEvent event, aclrtStream stream) {
  return Guard(__func__, [&] {
    Given(event, "event");
    FindStream(stream);
    SetEventMarker(event, nullptr);
  });
}

aclError aclrtStreamWaitEvent(aclrtStream stream, aclrtEvent event) {
  return Guard(__func__, [&] {
    Given(event, "event");
    const auto waiter = FindStream(stream);
    auto marker = EventMarker(event);
    if (marker) waiter->Submit(WaitFor{std::move(marker)});
  });
}

aclError aclrtSynchronizeEvent(aclrtEvent event) {
  return Guard(__func__, [&] {
    const auto marker = EventMarker(Usable(event));
    if (!marker) return;
    marker->Wait();
    if (marker->progress) ActiveObserver()->HostWaited(*marker->progress);
  });
}

aclError aclrtQueryEventStatus(aclrtEvent event, aclrtEventRecordedStatus* status) {
  return Guard(__func__, [&] {
    Given(status, "status");
    const auto marker = EventMarker(Usable(event));
    *status = !marker || IsComplete(*marker) ? ACL_EVENT_RECORDED_STATUS_COMPLETE
                                             : ACL_EVENT_RECORDED_STATUS_NOT_READY;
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
