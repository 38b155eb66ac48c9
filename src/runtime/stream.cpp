#include "runtime/stream.h"

#include <map>
#include <utility>

#include "runtime/callbacks.h"
#include "runtime/capture.h"
#include "runtime/event.h"
#include "runtime/handle_table.h"
#include "runtime/once.h"
#include "runtime/registered.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

auto& Streams() { return Immortal<HandleTable<Stream, HandleKind::kStream>>(); }

std::shared_ptr<Stream> RequireLive(std::shared_ptr<Stream> stream) {
  if (!stream) [[unlikely]]
    Fail(ACL_ERROR_RT_INVALID_HANDLE, "the stream has been destroyed, or is not a stream");
  return stream;
}

// Picks streams, or what they have left behind, by their context and device.
using Choice = std::function<bool(aclrtContext owner, int device)>;

// The faults that streams held when they were destroyed.
class OrphanFaults {
 public:
  void Adopt(const Stream& stream) {
    const TaskFaults faults = stream.queue->Faults();
    const auto lock = mutex_.Lock();
    if (!faults.empty()) logs_[{stream.owner, stream.device}].Adopt(faults);
  }

  TaskFaults Of(const Choice& chosen) {
    TaskFaults all;
    const auto lock = mutex_.Lock();
    for (auto& [origin, log] : logs_) {
      if (chosen(origin.first, origin.second)) Append(log.UpTo(0), all);
    }
    return all;
  }

  void Forget(const Context& context) {
    const auto lock = mutex_.Lock();
    logs_.erase({context.handle, context.device});
  }

  static void Append(const TaskFaults& more, TaskFaults& all) {
    all.insert(all.end(), more.begin(), more.end());
  }

 private:
  ForkSafeMutex mutex_;
  std::map<std::pair<aclrtContext, int>, FaultLog> logs_;
};

auto Select(const Choice& chosen) {
  return Streams().Select([&](const Stream& stream) { return chosen(stream.owner, stream.device); });
}

TaskFaults FaultsOf(const Choice& chosen) {
  TaskFaults faults = Immortal<OrphanFaults>().Of(chosen);
  for (const auto& stream : Select(chosen)) OrphanFaults::Append(stream->queue->Faults(), faults);
  return faults;
}

Holds HoldNamedMemory(const Task& task) {
  const auto ranges = NamedMemory(task);
  Holds holds;
  holds.reserve(ranges.size());
  HoldBlocks(ranges, holds);
  HoldRegistrations(ranges, holds);
  return holds;
}

void RequireMayWait(const Stream& stream) {
  if (stream.had_subscriber && NeedsThisThread(stream)) {
    Fail(ACL_ERROR_RT_THREAD_SUBSCRIBE,
         "{} waits for a callback that only this thread can run, so this thread cannot wait for it; run the "
         "callback to its end in aclrtProcessReport first",
         stream.name);
  }
}

[[gnu::always_inline]] inline bool Drain(const Stream& stream, Deadline deadline) {
  if (stream.is_capturing) RequireNotCapturing(stream);
  if (!deadline) RequireMayWait(stream);
  return WaitOn(stream, [&] { return stream.queue->Drain(deadline); });
}

void DrainForRelease(const Stream& stream) {
  // Its host functions may queue more.
  do {
    Drain(stream, std::nullopt);
  } while (!stream.queue->Idle());
}

// Records that have not been made never will be. Callbacks get their chance for as long as any work moves.
// Each step covers all the streams, since one may be waiting for another.
void DrainByForce(const std::vector<std::shared_ptr<Stream>>& streams) {
  for (const auto& stream : streams) AbandonCapture(*stream);
  for (const auto& stream : streams) AbandonWaitsOf(*stream);
  AwaitQueuedWork([&] {
    return std::ranges::none_of(streams, [](const auto& stream) {
      return stream->had_subscriber && !NeedsThisThread(*stream) && !stream->queue->Idle();
    });
  });
  for (const auto& stream : streams) EndSubscriptionOf(*stream);
  for (const auto& stream : streams) DrainForRelease(*stream);
}

// Without a profile, the checker holds a program to the most that any chip has.
void RequireRoomForStream(int device) {
  Observer* observer = ActiveObserver();
  if (observer == nullptr) return;
  const std::optional<Chip> chip = GetSettings().chip;
  const size_t most = MostStreams(chip.value_or(Chip::k910));
  if (Streams()
          .Select([&](const Stream& stream) { return stream.device == device && !stream.is_default; })
          .size() < most)
    return;
  const std::string limit = fmt::format("device {} has {} streams already, the most that {} allows", device,
                                        most, chip ? ToString(*chip) : "any chip");
  observer->Tolerated("aclrtCreateStream",
                      {"too many streams", limit, "destroy streams that are done, or reuse a few"});
  if (chip) Fail(ACL_ERROR_RT_NO_STREAM_RESOURCE, "{}", limit);
}

[[noreturn]] void FailInTime(const Stream& stream) {
  Fail(ACL_ERROR_RT_STREAM_SYNC_TIMEOUT, "the work on {} did not finish within the timeout", stream.name);
}

}  // namespace

Stream::Stream(const Context& context, uint64_t serial, std::string words)
    : owner(context.handle),
      device(context.device),
      is_default(context.default_stream == nullptr),
      number(serial),
      name(std::move(words)),
      queue(ActiveBackend().CreateQueue(device, HoldNamedMemory)) {}

void Stream::SubmitAndWait(Task&& task) const {
  RequireMayWait(*this);
  if (Observer* observer = ActiveObserver()) observer->Submitting(this, task);
  WaitOn(*this, [&] {
    queue->SubmitAndWait(std::move(task));
    return true;
  });
}

// A graph keeps the bare function, since it may run on a stream of another context.
void Stream::SubmitHostFunction(const std::function<void()>& function) const {
  if (Task bare = HostCall{function}; Record(bare)) return;
  Submit(HostCall{[function, context = owner] {
    const ContextScope scope(context);
    function();
  }});
}

void Stream::AwaitRoom() const {
  if (!had_subscriber || !NeedsThisThread(*this)) queue->AwaitRoom();
}

bool Stream::Record(Task& task) const { return CaptureTask(*this, task); }

aclrtStream CreateStream(const Context& context) {
  static constinit std::atomic<uint64_t> all_made = 0;
  static constinit std::atomic<uint64_t> explicitly_made = 0;
  const bool is_default = context.default_stream == nullptr;
  if (!is_default) RequireRoomForStream(context.device);
  std::string name = !is_default ? fmt::format("stream {}", ++explicitly_made)
                                 : fmt::format("the default stream of {}device {}",
                                               context.is_default ? "" : "a context on ", context.device);
  auto stream = std::make_shared<Stream>(context, ++all_made, std::move(name));
  if (Observer* observer = ActiveObserver()) observer->Wrap(stream->queue, *stream);
  return Streams().Add(std::move(stream));
}

void DestroyStream(aclrtStream handle, bool force) {
  const auto stream = FindStream(handle);
  NoteUseOf(*stream, "aclrtDestroyStream");
  force ? DrainByForce({stream}) : DrainForRelease(*stream);
  Immortal<OrphanFaults>().Adopt(*stream);
  EndSubscriptionOf(*stream);
  Streams().Remove(handle);
  NoteDestroyed(handle);
}

void NoteUseOf(const Stream& stream, const char* call) {
  Observer* observer = ActiveObserver();
  if (observer == nullptr || ContextHandle() == nullptr || ContextHandle() == stream.owner) return;
  observer->Tolerated(call,
                      {"stream of another context",
                       fmt::format("{} belongs to a context, on device {}, that is not this thread's current "
                                   "one; a chip would give 107003",
                                   stream.name, stream.device),
                       "call aclrtSetDevice or aclrtSetCurrentContext for the stream's own context first"});
}

std::shared_ptr<Stream> FindStream(const Context& context, aclrtStream handle) {
  if (handle == nullptr) RequireDefaultStreamAllowed();
  return RequireLive(Streams().Find(handle != nullptr ? handle : context.default_stream));
}

std::shared_ptr<Stream> FindStreamFromAnyThread(const char* call, aclrtStream handle) {
  if (handle == nullptr) return FindStream(handle);
  ContextIfAny(call);
  return RequireLive(Streams().Find(handle));
}

void SynchronizeStream(const Stream& stream, Deadline deadline) {
  if (!Drain(stream, deadline)) FailInTime(stream);
  if (const TaskFaults faults = stream.queue->Faults(); !faults.empty()) Report(faults);
}

void SynchronizeDevice(std::optional<int> device, Deadline deadline) {
  const Choice on_device = [=](aclrtContext /*owner*/, int its_device) {
    return !device || its_device == device;
  };
  for (const auto& stream : Select(on_device)) {
    if (!Drain(*stream, deadline)) FailInTime(*stream);
  }
  Report(FaultsOf(on_device));
}

InlineVector<AddressRange, 8> NamedMemory(const Task& task) {
  InlineVector<AddressRange, 8> ranges;
  const auto add = [&](const void* start, int64_t begin, uint64_t bytes) {
    if (bytes > 0) ranges.Append(Address(start, begin), Address(start, begin) + bytes);
  };
  if (const auto* launch = std::get_if<Launch>(&task)) {
    add(launch->workspace, 0, WorkspaceSize(launch->plan()));
    for (int slot = 1; slot < launch->executor->slots(); ++slot) {
      const Operand& operand = launch->executor->operands[slot];
      const Extent bytes = operand.tensor->bytes;
      if (operand.used()) add(launch->frame.buffers[slot], bytes.begin, bytes.end - bytes.begin);
    }
  } else if (const auto* transfer = std::get_if<Transfer>(&task)) {
    add(transfer->to, 0, transfer->ToBytes());
    add(transfer->from, 0, transfer->FromBytes());
  } else if (const auto* fill = std::get_if<Fill>(&task)) {
    add(fill->to, 0, fill->count);
  }
  return ranges;
}

TaskFaults DrainStreamsOf(const Context& context) {
  const Choice in_context = [&](aclrtContext owner, int /*device*/) { return owner == context.handle; };
  DrainByForce(Select(in_context));
  return FaultsOf(in_context);
}

void ForgetStreamsOf(const Context& context) {
  const auto note_lost = [](const void* handle) {
    NoteDestroyed(handle);
    NoteLostInReset(handle);
  };
  Streams().RemoveAll([&](const Stream& stream) { return stream.owner == context.handle; },
                      context.is_default ? +note_lost : NoteDestroyed);
  Immortal<OrphanFaults>().Forget(context);
}

TaskFaults AllFaults() {
  return FaultsOf([](aclrtContext /*owner*/, int /*device*/) { return true; });
}

}  // namespace foothill
