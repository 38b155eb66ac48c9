#include "tools/trace/timeline.h"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <utility>

#include "runtime/once.h"
#include "runtime/settings.h"
#include "tools/trace/json.h"

namespace foothill::trace {
namespace {

// These two bound the memory of a program that never synchronizes.
constexpr size_t kMostBufferedBytes = 32 << 10;
constexpr uint64_t kSpansPerCollection = 64;

// An arrow belongs to the slice around each of its ends, so a slice must have an inside.
constexpr int64_t kShortestSlice = 2;

// Above the number of any stream.
constexpr uint64_t kFirstHostTrack = 2'000'000'000;

constexpr const char* kVariable = "FOOTHILL_TRACE";

bool IsShared() { return GetSettings().trace_origin.has_value(); }

std::string Microseconds(int64_t nanoseconds) {
  return fmt::format("{}.{:03}", nanoseconds / 1000, nanoseconds % 1000);
}

int64_t Advance(StreamTrack& track, const std::shared_ptr<Marker>& marker) {
  track.latest_time += 1e6 * marker->MillisecondsSince(*track.latest);
  track.latest = marker;
  return static_cast<int64_t>(track.latest_time);
}

}  // namespace

int64_t Now() {
  const Clock::time_point start = Once([] {
    const std::optional<int64_t> origin = GetSettings().trace_origin;
    return origin ? Clock::time_point(std::chrono::nanoseconds(*origin)) : Clock::now();
  });
  return std::chrono::nanoseconds(Clock::now() - start).count();
}

void Timeline::Open(const std::string& path) {
  const auto lock = mutex_.Lock();
  std::error_code ignored;
  path_ = std::filesystem::absolute(path, ignored);  // The program may change its folder before it forks.
  file_.emplace(path, kVariable, IsShared());
  process_ = getpid();
  Now();
  std::atexit([] {
    auto& timeline = Immortal<Timeline>();
    const Lock held = timeline.mutex_.LockAtExit();
    if (!held) return;
    timeline.EditLocked([&] {
      timeline.exiting_ = true;
      timeline.CollectFinished();
      timeline.NoteUnfinished();
    });
  });
}

template <class Change>
void Timeline::Edit(const Change& change) noexcept {
  const auto lock = mutex_.Lock();
  EditLocked(change);
}

template <class Change>
void Timeline::EditLocked(const Change& change) noexcept {
  try {
    change();
  } catch (const std::exception&) {
    // Memory is short, or the device has failed. The program's own calls will say so.
  }
  // Static destructors may still call the API, and nothing comes after them to write their events.
  if (exiting_ || events_.size() > kMostBufferedBytes) Write();
}

void Timeline::Add(const std::shared_ptr<StreamTrack>& track, const std::shared_ptr<Span>& span) noexcept {
  Edit([&] {
    if (track->pending_in != process_) {
      track->pending.clear();  // Any that are here are a parent process's.
      busy_.push_back(track);
      track->pending_in = process_;
    }
    track->pending.push_back(span);
    span->process = process_;
    span->track = track->id;
    if (exiting_ || ++spans_ % kSpansPerCollection == 0) CollectFinished();
  });
}

void Timeline::AddHostWork(const Label& label, int64_t begin) noexcept {
  const int64_t end = Now();
  Edit([&] {
    static constinit thread_local int named_in = 0;
    const int thread = gettid();
    Track track{kFirstHostTrack + thread, fmt::format("host thread {}", thread), named_in};
    EmitSlice(track, label, begin, end);
    named_in = track.named_in;
  });
}

void Timeline::AddFault(Track& track, const char* message) noexcept {
  Edit([&] {
    Emit('i', track, Now(),
         fmt::format(R"("s":"t","cat":"fault","name":"fault","args":{{"message":{}}})", Quoted(message)));
    Write();  // The program may be about to give up.
  });
}

void Timeline::AddMemoryUse(int device, uint64_t bytes) noexcept {
  Edit([&] {
    const std::string place = device == kHost ? "page-locked host" : fmt::format("device {}", device);
    Emit('C', 0, Now(), fmt::format(R"("name":"{} memory","args":{{"bytes":{}}})", place, bytes));
  });
}

void Timeline::Flush() noexcept {
  Edit([&] {
    CollectFinished();
    Write();
  });
}

// A wait comes after the record of its event, which may be on a later track: hence the rounds.
void Timeline::CollectFinished() {
  for (bool progressed = true; std::exchange(progressed, false);) {
    for (const auto& track : busy_) {
      while (!track->pending.empty() && CollectNext(*track)) progressed = true;
      if (track->pending.empty()) track->pending_in = 0;
    }
  }
  busy_.remove_if([](const auto& track) { return track->pending_in == 0; });
}

bool Timeline::CollectNext(StreamTrack& track) {
  Span& span = *track.pending.front();
  if (!span.end->Reached()) return false;
  std::shared_ptr<const Span> record = span.awaited ? span.awaited() : nullptr;
  if (record != nullptr && record->process != process_) record = nullptr;
  if (record != nullptr && !record->written_at) return false;

  const int64_t begin = std::max(Advance(track, span.begin), track.free_from);
  int64_t end = std::max(Advance(track, span.end), begin + kShortestSlice);
  if (record != nullptr) end = std::max(end, *record->written_at + 1 + kShortestSlice);
  EmitSlice(track, span.label, begin, end);
  if (record != nullptr) {
    // Viewers match arrows across processes, whose ids have at most 22 bits.
    const std::string arrow =
        fmt::format(R"("cat":"event","name":"event","bp":"e","id":{})", ++arrows_ << 22 | process_);
    Emit('s', record->track, *record->written_at + 1, arrow);
    Emit('f', track, end - 1, arrow);
  }
  track.free_from = end;
  span.written_at = begin;
  track.pending.pop_front();
  if (events_.size() > kMostBufferedBytes) Write();
  return true;
}

void Timeline::NoteUnfinished() {
  for (const auto& track : busy_) {
    Emit('i', *track, Now(),
         fmt::format(R"("s":"t","cat":"exit","name":"unfinished at exit","args":{{"tasks":{},"first":{}}})",
                     track->pending.size(), Quoted(track->pending.front()->label.name)));
  }
}

void Timeline::Write() {
  if (events_.empty()) return;
  try {
    if (!file_) file_.emplace(IsShared() ? path_ : OwnPath(path_), kVariable, IsShared());
    file_->Append(events_);
  } catch (const std::exception&) {
    // A forked child that cannot have a file runs without one.
  }
  events_.clear();
}

void Timeline::Emit(char phase, Track& track, int64_t time, std::string_view members) {
  if (track.named_in != process_) {
    Emit('M', track.id, 0, fmt::format(R"("name":"thread_name","args":{{"name":{}}})", Quoted(track.name)));
    track.named_in = process_;
  }
  Emit(phase, track.id, time, members);
}

void Timeline::Emit(char phase, uint64_t track, int64_t time, std::string_view members) {
  events_ += fmt::format(R"(,{}{{"ph":"{}","pid":{},"tid":{},"ts":{},{}}})", '\n', phase, process_, track,
                         Microseconds(time), members);
}

void Timeline::EmitSlice(Track& track, const Label& label, int64_t begin, int64_t end) {
  Emit('X', track, begin,
       fmt::format(R"("dur":{},"cat":"{}","name":{},"args":{{{}}})", Microseconds(end - begin),
                   label.category, Quoted(label.name), label.arguments));
}

// The parent writes what is here. Its tracks are kept: destroying their markers could need a lock.
void Timeline::AfterFork(void* owner) {
  auto& timeline = *static_cast<Timeline*>(owner);
  timeline.process_ = getpid();
  timeline.file_.reset();
  timeline.events_.clear();
  timeline.busy_in_parent_.splice(timeline.busy_in_parent_.end(), timeline.busy_);
}

}  // namespace foothill::trace
