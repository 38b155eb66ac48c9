#include "runtime/capture.h"

#include <list>
#include <map>
#include <thread>
#include <utility>

#include "runtime/graph.h"
#include "runtime/once.h"

namespace foothill {
namespace {

// By a stream's number: how many of its steps come before some point. Joining is its first step.
using Steps = std::map<uint64_t, int64_t>;

struct Member {
  std::shared_ptr<Stream> stream;
  Steps seen;  // Before its next task.
};

struct Capture {
  Member* Find(const Stream& stream) {
    const auto found = members.find(stream.number);
    return found != members.end() ? &found->second : nullptr;
  }

  Member& Join(const std::shared_ptr<Stream>& stream) {
    Member& member = members.emplace(stream->number, Member{stream, {{stream->number, 1}}}).first->second;
    stream->is_capturing = true;
    return member;
  }

  [[noreturn]] void SpoilAndFail(int code, const std::string& why) {
    if (spoilt_by.empty()) spoilt_by = why;
    Fail(code, "{}", why);
  }

  void RequireUnspoilt() const {
    if (!spoilt_by.empty())
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_INVALIDATED, "the capture was spoilt earlier: {}", spoilt_by);
  }

  void RequireJoinedBack() {
    Member& first = members.at(origin);
    for (auto& [number, member] : members) {
      if (first.seen[number] == member.seen[number]) continue;
      Fail(ACL_ERROR_RT_STREAM_UNJOINED,
           "{} joined the capture, but {} has not waited for an event recorded after its last task",
           member.stream->name, first.stream->name);
    }
  }

  bool IsOfThisThread() const { return thread == std::this_thread::get_id(); }

  uint64_t origin;  // The number of the stream that began it.
  aclmdlRICaptureMode mode;
  std::thread::id thread = std::this_thread::get_id();
  std::shared_ptr<Graph> graph = std::make_shared<Graph>();
  aclmdlRI handle = nullptr;
  std::map<uint64_t, Member> members = {};
  std::string spoilt_by = {};
};

// An event's record inside a capture. It stands for no work that could finish.
struct CapturedRecord final : Marker {
  [[noreturn]] static void Refuse() {
    Fail(ACL_ERROR_RT_EVENT_CAPTURED,
         "the event was recorded during a capture, so only a stream may wait for it, and only until that "
         "ends");
  }
  bool Reached() override { Refuse(); }
  bool Wait(Deadline /*deadline*/) override { Refuse(); }
  TaskFaults Faults() override { Refuse(); }
  double MillisecondsSince(Marker& /*start*/) override { Refuse(); }

  aclmdlRI graph = nullptr;
  Steps seen;
};

// Spares every call the lock while nothing is captured.
constinit std::atomic<bool> any_capture = false;
constinit thread_local aclmdlRICaptureMode thread_mode = ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;

struct Captures {
  template <class Predicate>
  Capture* FindIf(const Predicate& predicate) {
    const auto found = std::find_if(active.begin(), active.end(), predicate);
    return found != active.end() ? &*found : nullptr;
  }

  Capture* Of(const Stream& stream) {
    return FindIf([&](Capture& capture) { return capture.Find(stream) != nullptr; });
  }

  Capture* ForbiddingBlockingCalls() {
    if (thread_mode == ACL_MODEL_RI_CAPTURE_MODE_RELAXED) return nullptr;
    return FindIf([](const Capture& capture) {
      return capture.IsOfThisThread() ? capture.mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED
                                      : capture.mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL &&
                                            thread_mode == ACL_MODEL_RI_CAPTURE_MODE_GLOBAL;
    });
  }

  // Moves the capture to `ended`, so that it can be destroyed outside the lock.
  void End(const Capture& capture, std::list<Capture>& ended) {
    for (const auto& [number, member] : capture.members) member.stream->is_capturing = false;
    const auto is_it = [&](const Capture& one) { return &one == &capture; };
    ended.splice(ended.end(), active, std::ranges::find_if(active, is_it));
    any_capture = !active.empty();
  }

  // The captures of the parent's other threads will never end here, so they must not hinder this one.
  static void AfterFork(void* owner) {
    for (Capture& capture : static_cast<Captures*>(owner)->active) {
      if (!capture.IsOfThisThread()) capture.mode = ACL_MODEL_RI_CAPTURE_MODE_RELAXED;
    }
  }

  std::list<Capture> active;
  ForkSafeMutex mutex{AfterFork, this};
};

// Calls `visit` under the lock, if the stream is in a capture, and says whether it is.
template <class Visit>
bool WithCaptureOf(const Stream& stream, const Visit& visit) {
  if (!stream.is_capturing) return false;
  auto& captures = Immortal<Captures>();
  const auto lock = captures.mutex.Lock();
  Capture* capture = captures.Of(stream);
  if (capture != nullptr) visit(*capture);
  return capture != nullptr;
}

}  // namespace

void BeginCapture(const std::shared_ptr<Stream>& stream, aclmdlRICaptureMode mode) {
  std::list<Capture> fresh;
  Capture& capture = fresh.emplace_back(Capture{stream->number, mode});
  capture.handle = AddGraph(capture.graph);
  try {
    auto& captures = Immortal<Captures>();
    const auto lock = captures.mutex.Lock();
    if (stream->is_capturing) Fail(ACL_ERROR_RT_STREAM_CAPTURED, "{} is capturing already", stream->name);
    capture.Join(stream);
    captures.active.splice(captures.active.end(), fresh);
    any_capture = true;
  } catch (...) {
    ForgetGraph(capture.handle);
    throw;
  }
}

aclmdlRI EndCapture(const Stream& stream) {
  std::list<Capture> ended;
  const bool found = WithCaptureOf(stream, [&](Capture& capture) {
    if (capture.origin != stream.number) {
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_UNMATCHED, "the capture began on {}, not on {}",
           capture.members.at(capture.origin).stream->name, stream.name);
    }
    if (capture.mode != ACL_MODEL_RI_CAPTURE_MODE_RELAXED && !capture.IsOfThisThread()) {
      Fail(ACL_ERROR_RT_STREAM_CAPTURE_WRONG_THREAD,
           "the capture began on another thread, and its mode is not RELAXED");
    }
    Immortal<Captures>().End(capture, ended);
  });
  if (!found) Fail(ACL_ERROR_RT_STREAM_NOT_CAPTURED, "{} is not capturing", stream.name);
  Capture& capture = ended.front();
  try {
    capture.RequireUnspoilt();
    capture.RequireJoinedBack();
  } catch (...) {
    ForgetGraph(capture.handle);
    throw;
  }
  capture.graph->is_complete = true;
  return NoteCreated("graph", capture.handle);
}

void AbandonCapture(const Stream& stream) {
  std::list<Capture> ended;
  if (WithCaptureOf(stream, [&](Capture& capture) { Immortal<Captures>().End(capture, ended); }))
    ForgetGraph(ended.front().handle);
}

CaptureInfo CaptureInfoOf(const Stream& stream) {
  CaptureInfo info = {ACL_MODEL_RI_CAPTURE_STATUS_NONE, nullptr};
  WithCaptureOf(stream, [&](const Capture& capture) {
    info = {capture.spoilt_by.empty() ? ACL_MODEL_RI_CAPTURE_STATUS_ACTIVE
                                      : ACL_MODEL_RI_CAPTURE_STATUS_INVALIDATED,
            capture.handle};
  });
  return info;
}

aclmdlRICaptureMode ExchangeCaptureMode(aclmdlRICaptureMode mode) { return std::exchange(thread_mode, mode); }

bool CaptureTask(const Stream& stream, Task& task) {
  return WithCaptureOf(stream, [&](Capture& capture) {
    capture.RequireUnspoilt();
    if (const auto* call = std::get_if<HostCall>(&task); call != nullptr && call->deliver) {
      capture.SpoilAndFail(
          ACL_ERROR_RT_STREAM_CAPTURED,
          fmt::format("{} is capturing, and a graph holds no callback; use aclrtLaunchHostFunc",
                      stream.name));
    }
    capture.graph->Append(std::move(task));
    ++capture.Find(stream)->seen[stream.number];
  });
}

std::shared_ptr<Marker> CaptureRecord(const Stream& stream) {
  std::shared_ptr<CapturedRecord> record;
  WithCaptureOf(stream, [&](Capture& capture) {
    capture.RequireUnspoilt();
    record = std::make_shared<CapturedRecord>();
    record->graph = capture.handle;
    record->seen = capture.Find(stream)->seen;
  });
  return record;
}

bool CaptureWait(const std::shared_ptr<Stream>& stream, const std::shared_ptr<Marker>& marker) {
  const auto* record = dynamic_cast<const CapturedRecord*>(marker.get());
  if (record == nullptr && !stream->is_capturing) return false;
  auto& captures = Immortal<Captures>();
  const auto lock = captures.mutex.Lock();
  Capture* own = captures.Of(*stream);
  Capture* capture =
      captures.FindIf([&](const Capture& one) { return record != nullptr && one.handle == record->graph; });
  if (own != nullptr && own != capture) {
    own->SpoilAndFail(
        ACL_ERROR_RT_CAPTURE_DEPENDENCY,
        fmt::format("{} is capturing, and the event was not recorded in that capture", stream->name));
  }
  if (record == nullptr) return false;
  if (capture == nullptr) CapturedRecord::Refuse();
  if (stream->is_default)
    capture->SpoilAndFail(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT, "a default stream cannot join a capture");
  capture->RequireUnspoilt();
  Steps& seen = capture->Join(stream).seen;
  for (const auto& [number, steps] : record->seen) seen[number] = std::max(seen[number], steps);
  return true;
}

void RequireNotCapturing(const Stream& stream) {
  WithCaptureOf(stream, [&](Capture& capture) {
    capture.SpoilAndFail(ACL_ERROR_RT_STREAM_CAPTURED,
                         fmt::format("{} is capturing, so it cannot be waited for or queried", stream.name));
  });
}

void RequireDefaultStreamAllowed() {
  if (!any_capture) return;
  auto& captures = Immortal<Captures>();
  const auto lock = captures.mutex.Lock();
  if (Capture* capture = captures.FindIf([](const Capture& one) { return one.IsOfThisThread(); })) {
    capture->SpoilAndFail(ACL_ERROR_RT_STREAM_CAPTURE_IMPLICIT,
                          "this thread is capturing, so it cannot use the default stream");
  }
}

void RequireBlockingCallAllowed(int code) {
  if (!any_capture) return;
  auto& captures = Immortal<Captures>();
  const auto lock = captures.mutex.Lock();
  Capture* capture = captures.ForbiddingBlockingCalls();
  if (capture == nullptr) return;
  const std::string why = fmt::format("{} is capturing, in a mode that forbids a copy or a set that blocks",
                                      capture->members.at(capture->origin).stream->name);
  if (capture->IsOfThisThread()) capture->SpoilAndFail(code, why);
  Fail(code, "{}", why);
}

bool IsBlockingCallAllowed() {
  auto& captures = Immortal<Captures>();
  const auto lock = captures.mutex.Lock();
  return captures.ForbiddingBlockingCalls() == nullptr;
}

}  // namespace foothill
