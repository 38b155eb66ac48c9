// Events: a name for the latest marker that was recorded under it.
#pragma once

#include "runtime/backend.h"
#include "runtime/context.h"

namespace foothill {

aclrtEvent CreateEvent(const Context& context);
void DestroyEvent(aclrtEvent handle);

// Null stands for "never recorded". Whoever holds the previous marker keeps waiting for that one.
void SetEventMarker(aclrtEvent handle, std::shared_ptr<Marker> marker);
std::shared_ptr<Marker> EventMarker(aclrtEvent handle);

void ForgetEventsOf(const Context& context);

}  // namespace foothill
