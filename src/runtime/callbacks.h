// Callbacks, which a stream hands to a thread of the program's own. A thread is known by its pthread_t.
#pragma once

#include "runtime/stream.h"

namespace foothill {

void Subscribe(uint64_t thread, Stream& stream);
void Unsubscribe(uint64_t thread, const Stream& stream);

// The same, if it has a subscriber. Callbacks that it has not handed over, or is waiting for, become faults.
void EndSubscriptionOf(const Stream& stream);

// With `blocks`, the stream waits until the function has returned.
void QueueCallback(const Stream& stream, std::function<void()> function, bool blocks);

// Runs the next callback for this thread, and says whether one came in time.
bool RunNextCallback(Deadline deadline);

// Whether the stream cannot finish until this thread has run a callback.
bool NeedsThisThread(const Stream& stream);

}  // namespace foothill
