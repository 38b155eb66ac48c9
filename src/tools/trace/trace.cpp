// Decorators that time a back end's work with its own markers, so that they suit any back end.
#include "tools/trace/trace.h"

#include <limits>
#include <utility>

#include "runtime/later_record.h"
#include "runtime/once.h"
#include "runtime/settings.h"
#include "runtime/stream.h"
#include "tools/forwarding_backend.h"
#include "tools/trace/labels.h"

namespace foothill::trace {
namespace {

bool IsOn() { return !GetSettings().trace_file.empty(); }
Timeline& TheTimeline() { return Immortal<Timeline>(); }

// A fault shows on the track of the first stream on which a wait meets it.
TaskFaults Shown(TaskFaults faults, Track& track) {
  for (const auto& fault : faults) {
    if (!fault->traced.exchange(true)) TheTimeline().AddFault(track, fault->error.what());
  }
  return faults;
}

// Remembers where it was recorded, which is where a wait's arrow starts.
struct TracedMarker final : Marker {
  bool Reached() override { return inner->Reached(); }
  bool Wait(Deadline deadline) override {
    const bool reached = inner->Wait(deadline);
    TheTimeline().Flush();
    return reached;
  }
  TaskFaults Faults() override { return Shown(inner->Faults(), *track); }
  double MillisecondsSince(Marker& start) override {
    return inner->MillisecondsSince(*static_cast<TracedMarker&>(start).inner);
  }

  std::shared_ptr<Marker> inner;
  std::shared_ptr<Span> record;
  std::shared_ptr<Track> track;
};

// The span of the record that a stream has waited for.
std::shared_ptr<Span> RecordOf(std::shared_ptr<Marker> awaited) {
  if (auto* later = dynamic_cast<LaterRecord*>(awaited.get())) awaited = later->Record();
  return awaited ? static_cast<TracedMarker&>(*awaited).record : nullptr;
}

class TracedQueue final : public Queue {
 public:
  TracedQueue(std::unique_ptr<Queue> inner, uint64_t number, const std::string& name)
      : inner_(std::move(inner)), track_(std::make_shared<StreamTrack>(StreamTrack{{number, name}})) {
    AlignClocks();
  }

  ~TracedQueue() override { TheTimeline().Flush(); }

  bool Submit(Task&& task) override { return SubmitBetweenMarkers(std::move(task)).is_full; }
  void AwaitRoom() override { inner_->AwaitRoom(); }

  // The wait is outside the lock, because earlier host functions may queue more.
  void SubmitAndWait(Task&& task) override {
    inner_->Drain(Clock::now());  // Throws, before the task is in, if this thread may not wait.
    if (const auto end = SubmitBetweenMarkers(std::move(task)).end) {
      end->Wait(std::nullopt);
    } else {
      inner_->Drain(std::nullopt);
    }
  }

  std::shared_ptr<Marker> Mark() override {
    auto marker = std::make_shared<TracedMarker>();
    marker->record = std::make_shared<Span>(Span{{"event", "record event"}});
    marker->track = track_;
    const auto lock = order_.Lock();
    marker->record->begin = marker->record->end = marker->inner = inner_->Mark();
    TheTimeline().Add(track_, marker->record);
    return marker;
  }

  bool Idle() override { return inner_->Idle(); }

  bool Drain(Deadline deadline) override {
    const bool finished = inner_->Drain(deadline);
    TheTimeline().Flush();
    return finished;
  }

  TaskFaults Faults() override { return Shown(inner_->Faults(), *track_); }

 private:
  struct Submitted {
    bool is_full;
    std::shared_ptr<Marker> end;  // Null if that marker could not be made.
  };

  // Gives the track a marker whose time is known. Of a few tries, the quickest was the least disturbed.
  void AlignClocks() {
    int64_t quickest = std::numeric_limits<int64_t>::max();
    for (int attempt = 0; attempt < 3; ++attempt) {
      const int64_t before = Now();
      auto marker = inner_->Mark();
      marker->Wait(std::nullopt);
      const int64_t taken = Now() - before;
      if (taken >= quickest) continue;
      quickest = taken;
      track_->latest = std::move(marker);
      track_->latest_time = static_cast<double>(before) + static_cast<double>(taken) / 2;
    }
  }

  Submitted SubmitBetweenMarkers(Task&& task) {
    const auto span =
        std::make_shared<Span>(Span{std::visit([](const auto& any) { return LabelOf(any); }, task)});
    if (auto* wait = std::get_if<WaitFor>(&task)) {
      span->awaited = [marker = wait->marker] { return RecordOf(marker); };
      if (const auto traced = std::dynamic_pointer_cast<TracedMarker>(wait->marker))
        wait->marker = traced->inner;
    }
    const auto lock = order_.Lock();
    span->begin = inner_->Mark();
    const bool is_full = inner_->Submit(std::move(task));
    try {
      span->end = inner_->Mark();
    } catch (const std::exception&) {
      return {is_full, nullptr};
    }
    TheTimeline().Add(track_, span);
    return {is_full, span->end};
  }

  std::unique_ptr<Queue> inner_;
  std::shared_ptr<StreamTrack> track_;
  ForkSafeMutex order_;  // Keeps other threads' tasks from between a task and its markers.
};

class TracedBackend final : public ForwardingBackend {
 public:
  explicit TracedBackend(std::unique_ptr<Backend> inner) : ForwardingBackend(std::move(inner)) {
    TheTimeline().Open(GetSettings().trace_file);
  }

  void TransferNow(int device, const Transfer& transfer) override {
    Time(LabelOf(transfer), [&] { ForwardingBackend::TransferNow(device, transfer); });
  }
  void FillNow(int device, const Fill& fill) override {
    Time(LabelOf(fill), [&] { ForwardingBackend::FillNow(device, fill); });
  }

 private:
  template <class Work>
  static void Time(const Label& label, const Work& work) {
    const int64_t begin = Now();
    work();
    TheTimeline().AddHostWork(label, begin);
  }
};

}  // namespace

void TimelineObserver::Wrap(std::unique_ptr<Backend>& backend) {
  if (IsOn()) backend = std::make_unique<TracedBackend>(std::move(backend));
}

void TimelineObserver::Wrap(std::unique_ptr<Queue>& queue, const Stream& stream) {
  if (IsOn()) queue = std::make_unique<TracedQueue>(std::move(queue), stream.number, stream.name);
}

void TimelineObserver::MemoryInUse(int device, uint64_t bytes) noexcept {
  if (IsOn()) TheTimeline().AddMemoryUse(device, bytes);
}

}  // namespace foothill::trace
