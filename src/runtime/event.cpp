#include "runtime/event.h"

#include "runtime/handle_table.h"
#include "runtime/immortal.h"

namespace foothill {
namespace {

struct Event {
  aclrtContext owner;
  std::shared_ptr<Marker> marker;
};

auto& Events() { return Immortal<HandleTable<Event, HandleKind::kEvent>>(); }

void RequireLive(bool found) {
  if (!found) Fail(ACL_ERROR_RT_INVALID_HANDLE, "the event has been destroyed, or is not an event");
}

}  // namespace

aclrtEvent CreateEvent(const Context& context) {
  return Events().Add(std::make_shared<Event>(Event{context.handle, nullptr}));
}

void DestroyEvent(aclrtEvent handle) { RequireLive(Events().Remove(handle) != nullptr); }

void SetEventMarker(aclrtEvent handle, std::shared_ptr<Marker> marker) {
  RequireLive(Events().Visit(handle, [&](Event& event) { event.marker.swap(marker); }));
}

std::shared_ptr<Marker> EventMarker(aclrtEvent handle) {
  std::shared_ptr<Marker> marker;
  RequireLive(Events().Visit(handle, [&](const Event& event) { marker = event.marker; }));
  return marker;
}

void ForgetEventsOf(const Context& context) {
  Events().RemoveAll([&](const Event& event) { return event.owner == context.handle; });
}

}  // namespace foothill
