#include "runtime/stream.h"

#include <utility>

#include "runtime/handle_table.h"
#include "runtime/immortal.h"
#include "runtime/memory.h"

namespace foothill {
namespace {

auto& Streams() { return Immortal<HandleTable<Stream, HandleKind::kStream>>(); }

// For each device, the first fault that a stream held when it was destroyed.
class OrphanFaults {
 public:
  void Adopt(const Stream& stream) {
    if (const auto fault = stream.queue->TakeFault()) {
      const auto lock = mutex_.Lock();
      if (!faults_[stream.device]) faults_[stream.device] = fault;
    }
  }

  std::optional<Error> Take(int device) {
    const auto lock = mutex_.Lock();
    return std::exchange(faults_[device], std::nullopt);
  }

 private:
  ForkSafeMutex mutex_;
  std::vector<std::optional<Error>> faults_{static_cast<size_t>(ActiveBackend().DeviceCount())};
};

bool Drain(const Stream& stream, std::optional<std::chrono::milliseconds> timeout = std::nullopt) {
  return WaitOn(stream, [&] { return stream.queue->Drain(timeout); });
}

void DrainForRelease(const Stream& stream) {
  // Its host functions may queue more.
  do {
    Drain(stream);
  } while (!stream.queue->Idle());
  Immortal<OrphanFaults>().Adopt(stream);
}

}  // namespace

void Stream::SubmitAndWait(Task&& task) const {
  if (Observer* observer = ActiveObserver()) observer->Submitting(this, task);
  WaitOn(*this, [&] {
    queue->SubmitAndWait(std::move(task));
    return true;
  });
}

aclrtStream CreateStream(const Context& context) {
  Immortal<OrphanFaults>();  // Made now, so that no release has to allocate it.
  static constinit std::atomic<uint64_t> all_made = 0;
  static constinit std::atomic<uint64_t> explicitly_made = 0;
  const bool is_default = context.default_stream == nullptr;
  std::string name = !is_default ? fmt::format("stream {}", ++explicitly_made)
                                 : fmt::format("the default stream of {}device {}",
                                               context.is_default ? "" : "a context on ", context.device);
  auto stream = std::make_shared<Stream>(Stream{context.handle, context.device, ++all_made, std::move(name),
                                                ActiveBackend().CreateQueue(context.device)});
  if (Observer* observer = ActiveObserver()) observer->Wrap(stream->queue, *stream);
  return Streams().Add(std::move(stream));
}

void DestroyStream(aclrtStream handle) {
  DrainForRelease(*FindStream(handle));
  Streams().Remove(handle);
  NoteDestroyed(handle);
  ReleaseFreedMemory();
}

std::shared_ptr<Stream> FindStream(const Context& context, aclrtStream handle) {
  auto stream = Streams().Find(handle != nullptr ? handle : context.default_stream);
  if (!stream) [[unlikely]]
    Fail(ACL_ERROR_RT_INVALID_HANDLE, "the stream has been destroyed, or is not a stream");
  return stream;
}

void SynchronizeStream(Stream& stream, std::optional<std::chrono::milliseconds> timeout) {
  if (!Drain(stream, timeout)) {
    Fail(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, "the stream's work did not finish within {} ms", timeout->count());
  }
  ReleaseFreedMemory();
  if (const auto fault = stream.queue->TakeFault()) throw Error(*fault);
}

void SynchronizeDevice(int device) {
  const auto streams = Streams().Select([&](const Stream& stream) { return stream.device == device; });
  for (const auto& stream : streams) Drain(*stream);
  ReleaseFreedMemory();
  std::optional<Error> faults = Immortal<OrphanFaults>().Take(device);
  for (const auto& stream : streams) {
    if (const auto fault = stream->queue->TakeFault()) {
      faults = faults ? Error(faults->code(),
                              fmt::format("{}; and on another stream, {}", faults->what(), fault->what()))
                      : fault;
    }
  }
  if (faults) throw Error(*faults);
}

std::vector<std::shared_ptr<Marker>> MarkUnfinishedWork() {
  std::vector<std::shared_ptr<Marker>> markers;
  for (const auto& stream :
       Streams().Select([](const Stream& candidate) { return !candidate.queue->Idle(); })) {
    markers.push_back(stream->queue->Mark(/*timed=*/false));
  }
  return markers;
}

void DrainStreamsOf(const Context& context) {
  for (const auto& stream :
       Streams().Select([&](const Stream& candidate) { return candidate.owner == context.handle; })) {
    DrainForRelease(*stream);
  }
}

void ForgetStreamsOf(const Context& context) {
  Streams().RemoveAll([&](const Stream& stream) { return stream.owner == context.handle; }, NoteDestroyed);
}

void ForgetFaultsOf(int device) {
  const bool in_use = Streams().Any([&](const Stream& stream) { return stream.device == device; });
  if (!in_use) Immortal<OrphanFaults>().Take(device);
}

}  // namespace foothill
