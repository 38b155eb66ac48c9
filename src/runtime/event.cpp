#include "runtime/event.h"

#include "runtime/handle_table.h"
#include "runtime/immortal.h"

namespace foothill {
namespace {

struct Event {
  const Context* owner;  // Only ever compared.
  std::shared_ptr<Marker> marker;
};

struct Events {
  HandleTable<Event, HandleKind::kEvent> table;
  ForkSafeMutex markers_mutex;
};

std::shared_ptr<Event> RequireLive(std::shared_ptr<Event> event) {
  if (!event) Fail(ACL_ERROR_RT_INVALID_HANDLE, "the event has been destroyed, or is not an event");
  return event;
}

}  // namespace

aclrtEvent CreateEvent(const Context& context) {
  return Immortal<Events>().table.Add(std::make_shared<Event>(Event{&context, nullptr}));
}

void DestroyEvent(aclrtEvent handle) { RequireLive(Immortal<Events>().table.Remove(handle)); }

void SetEventMarker(aclrtEvent handle, std::shared_ptr<Marker> marker) {
  auto& events = Immortal<Events>();
  const auto event = RequireLive(events.table.Find(handle));
  const auto lock = events.markers_mutex.Lock();
  event->marker.swap(marker);
}

std::shared_ptr<Marker> EventMarker(aclrtEvent handle) {
  auto& events = Immortal<Events>();
  const auto event = RequireLive(events.table.Find(handle));
  const auto lock = events.markers_mutex.Lock();
  return event->marker;
}

void ForgetEventsOf(const Context& context) {
  Immortal<Events>().table.RemoveAll([&](const Event& event) { return event.owner == &context; });
}

}  // namespace foothill
