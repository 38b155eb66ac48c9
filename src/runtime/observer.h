// Where the tools hang on the runtime. Unless the settings ask for one, there is no observer.
#pragma once

#include <memory>

#include "runtime/backend.h"

namespace foothill {

struct Stream;

// A tool overrides what it wants to know of. The calls that come beforehand throw to refuse what must not
// run.
class Observer {
 public:
  virtual ~Observer() = default;

  // A tool may stand between the runtime and its back end, or a stream and its queue.
  virtual void Wrap(std::unique_ptr<Backend>& /*backend*/) {}
  virtual void Wrap(std::unique_ptr<Queue>& /*queue*/, const Stream& /*stream*/) {}

  // `kind` is a noun, and `key` the handle that the program holds.
  virtual void Created(const char* /*kind*/, const void* /*key*/) {}
  virtual void Destroyed(const void* /*key*/) {}

  virtual void Allocated(void* /*memory*/, size_t /*bytes*/, int /*device*/) {}
  // The pages must not be reused until the marker, if there is one, is reached.
  virtual std::shared_ptr<Marker> Freeing(void* /*memory*/, bool /*host*/) { return nullptr; }
  virtual void MemoryInUse(int /*device*/, uint64_t /*bytes*/) noexcept {}

  // Every task comes here first, and may be changed. `stream` is null for work that the host does at once.
  virtual void Submitting(const Stream* /*stream*/, Task& /*task*/) {}

  // All that will have finished when the work queued on the stream so far has, or null if nobody asks.
  virtual std::shared_ptr<const Progress> ProgressOf(const Stream& /*stream*/) { return nullptr; }
  virtual void HostWaited(const Progress& /*progress*/) {}
};

// Defined by src/tools. Null unless the settings are good and ask for a tool.
Observer* CreateObserver() noexcept;

inline Observer* ActiveObserver() {
  static Observer* const observer = CreateObserver();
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
  if (finished && progress) observer->HostWaited(*progress);
  return finished;
}

}  // namespace foothill
