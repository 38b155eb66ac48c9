// Where the tools hang on the runtime. Unless the settings ask for one, there is no observer.
#pragma once

#include <memory>

#include "runtime/backend.h"
#include "runtime/direct_call.h"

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

  // A descriptor is about to be read, or destroyed. A tool may put its disposal off, so that its address
  // stays its own.
  virtual void Using(const char* /*call*/, Name /*name*/, const void* /*descriptor*/) {}
  virtual void Retire(const char* /*call*/, const void* descriptor, void (*dispose)(const void*)) {
    dispose(descriptor);
  }

  // For a call on a device that no other function here tells of.
  virtual void UsingDevice(const char* /*call*/) {}
  virtual void Finalized(bool /*is_finalized*/) {}
  virtual void PeerAccess(int /*device*/, int /*peer*/, bool /*is_enabled*/) {}

  virtual void Allocated(void* /*memory*/, size_t /*bytes*/, int /*device*/) {}
  // The address is not used again while a tool keeps `pages`, which is null if this is no live block.
  virtual void Freeing(void* /*memory*/, bool /*host*/, const std::shared_ptr<void>& /*pages*/) {}
  virtual void Registered(void* /*memory*/, size_t /*bytes*/, bool /*mapped*/) {}
  virtual void Unregistered(void* /*memory*/) {}
  virtual void Reserved(void* /*start*/, size_t /*bytes*/) {}
  virtual void Unreserved(void* /*start*/) noexcept {}
  virtual void Mapped(void* /*address*/, size_t /*bytes*/, int /*device*/, bool /*has_old_bytes*/) {}
  virtual void Unmapping(void* /*address*/, size_t /*bytes*/) {}
  virtual void Unmapped(void* /*address*/) noexcept {}
  virtual void MemoryInUse(int /*device*/, uint64_t /*bytes*/) noexcept {}

  // Every task comes here first, and may be changed. `stream` is null for work that the host does at once.
  virtual void Submitting(const Stream* /*stream*/, Task& /*task*/) {}

  // All that will have finished when the work queued on the stream so far has, or null if nobody asks.
  virtual std::shared_ptr<Progress> ProgressOf(const Stream& /*stream*/) { return nullptr; }
  // The same for a record that is yet to be made. It is settled before any wait for it ends, with null if the
  // record never comes.
  virtual std::shared_ptr<Progress> LaterProgress() { return nullptr; }
  virtual void Settle(const std::shared_ptr<Progress>& /*later*/,
                      const std::shared_ptr<Progress>& /*actual*/) noexcept {}
  virtual void HostWaited(const Progress& /*progress*/) {}

  // The runtime lets this call pass, but a chip would not.
  virtual void Tolerated(const char* /*call*/, const Warning& /*mistake*/) {}
  // The same, but a chip only might not.
  virtual void Doubted(const char* /*call*/, const Warning& /*mistake*/) {}

  // A call on this thread has failed; and the program has asked why.
  virtual void Failed(const char* /*call*/, int /*code*/, const char* /*message*/) noexcept {}
  virtual void FailureNoticed() noexcept {}
};

// Defined by src/tools. Null unless the settings are good and ask for a tool.
Observer* CreateObserver() noexcept;

inline Observer* ActiveObserver() {
  return OnceUnlessDirect([] { return CreateObserver(); });
}

template <class Handle>
Handle* NoteCreated(const char* kind, Handle* handle) {
  if (Observer* observer = ActiveObserver()) observer->Created(kind, handle);
  return handle;
}

inline void NoteDestroyed(const void* handle) {
  if (Observer* observer = ActiveObserver()) observer->Destroyed(handle);
}

// It may be null.
template <class Descriptor>
Descriptor* NoteUsed(const char* call, Name name, Descriptor* descriptor) {
  if (Observer* observer = ActiveObserver(); observer != nullptr && descriptor != nullptr)
    observer->Using(call, name, descriptor);
  return descriptor;
}

template <class List>
void NoteUsedList(const char* call, Name name, const List* list) {
  if (NoteUsed(call, name, list) == nullptr) return;
  for (name.member = 0; name.member < std::ssize(list->items); ++name.member)
    NoteUsed(call, name, list->items[name.member]);
}

inline void NoteDeviceUse(const char* call) {
  if (Observer* observer = ActiveObserver()) observer->UsingDevice(call);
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
