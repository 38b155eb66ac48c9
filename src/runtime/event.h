// Events: a name for the latest marker that was recorded under it.
#pragma once

#include "runtime/stream.h"

namespace foothill {

// What an event does while it has no record, before its first or after a reset.
enum class Unrecorded {
  kIsComplete,    // A stream's wait does nothing.
  kHoldsWaiters,  // It is not ready, and a stream's wait lasts until a later record has run.
  kIsAMistake,    // It is not ready. A stream's wait does nothing, but a chip would refuse it.
};

// Unless it is for streams, a chip lets none wait for it or reset it.
aclrtEvent CreateEvent(const Context& context, Unrecorded unrecorded, bool is_for_streams);
void DestroyEvent(aclrtEvent handle);

// Whoever holds the previous marker keeps waiting for that one.
void RecordEvent(aclrtEvent handle, const Stream& stream);
void ResetEvent(aclrtEvent handle, const Stream& stream);
void QueueWaitForEvent(aclrtEvent handle, const std::shared_ptr<Stream>& waiter);

struct EventState {
  std::shared_ptr<Marker> marker;  // Null if it has no record.
  Unrecorded unrecorded;
};

EventState StateOf(aclrtEvent handle);

// Ends, with a fault, the stream's waits for records that have not been made.
void AbandonWaitsOf(const Stream& stream);

void ForgetEventsOf(const Context& context);

}  // namespace foothill
