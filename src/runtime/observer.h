// What the runtime tells the checker. Without FOOTHILL_CHECK there is no observer, and nothing is told.
#pragma once

#include <memory>

#include "runtime/backend.h"

namespace foothill {

struct Executor;
struct Stream;

// The calls that are told of beforehand throw to refuse what must not run.
class Observer {
 public:
  virtual ~Observer() = default;

  // `kind` is a noun, and `key` the handle that the program holds.
  virtual void Created(const char* kind, const void* key) = 0;
  virtual void Destroyed(const void* key) = 0;

  virtual void Allocated(void* memory, size_t bytes, int device) = 0;
  // The pages must not be reused until the marker, if there is one, is reached.
  virtual std::shared_ptr<Marker> Freeing(void* memory, bool host) = 0;

  virtual void Launching(const Stream& stream, const Executor& executor, void* workspace, Launch& launch) = 0;
  virtual void Calling(const Stream& stream, HostCall& call) = 0;
  // `stream` is null for work that the host does at once.
  virtual void Touching(const Stream* stream, const Transfer& transfer) = 0;
  virtual void Touching(const Stream* stream, const Fill& fill) = 0;

  // All that will have finished when the work queued on the stream so far has.
  virtual std::shared_ptr<const Progress> ProgressOf(const Stream& stream) = 0;
  virtual void StreamWaits(const Stream& stream, const Progress& progress) = 0;
  virtual void HostWaited(const Progress& progress) = 0;
};

// Defined by src/check. Null unless the settings are good and ask for the checker.
Observer* CreateChecker() noexcept;

inline Observer* ActiveObserver() {
  static Observer* const observer = CreateChecker();
  return observer;
}

template <class Handle>
Handle* NoteCreated(const char* kind, Handle* handle) {
  if (Observer* observer = ActiveObserver()) observer->Created(kind, handle);
  return handle;
}

inline void NoteDestroyed(const void* handle) {
  if (Observer* observer = ActiveObserver()) observer->Destroyed(handle);
}

// Runs `wait`, which says whether the work queued on the stream before it has finished.
template <class Wait>
bool WaitOn(const Stream& stream, Wait&& wait) {
  Observer* observer = ActiveObserver();
  if (observer == nullptr) return wait();
  const auto progress = observer->ProgressOf(stream);
  const bool finished = wait();
  if (finished) observer->HostWaited(*progress);
  return finished;
}

}  // namespace foothill
