// Decorators that time a back end's work with its own markers, so that they suit any back end.
#include "tools/trace/trace.h"

#include <limits>
#include <utility>

#include "runtime/immortal.h"
#include "runtime/settings.h"
#include "runtime/stream.h"
#include "tools/trace/labels.h"

namespace foothill::trace {
namespace {

bool IsOn() { return !GetSettings().trace_file.empty(); }
Timeline& TheTimeline() { return Immortal<Timeline>(); }

// Remembers where it was recorded, which is where a wait's arrow starts.
struct TracedMarker final : Marker {
  bool Reached() override { return inner->Reached(); }
  void Wait() override {
    inner->Wait();
    TheTimeline().Flush();
  }
  double MillisecondsSince(Marker& start) override {
    return inner->MillisecondsSince(*static_cast<TracedMarker&>(start).inner);
  }

  std::shared_ptr<Marker> inner;
  std::shared_ptr<Span> record;  // Null for the runtime's own markers, which are not timed.
};

class TracedQueue final : public Queue {
 public:
  TracedQueue(std::unique_ptr<Queue> inner, uint64_t number, const std::string& name)
      : inner_(std::move(inner)), track_(std::make_shared<StreamTrack>(StreamTrack{{number, name}})) {
    AlignClocks();
  }

  ~TracedQueue() override { TheTimeline().Flush(); }

  void Submit(Task&& task) override { SubmitBetweenMarkers(std::move(task)); }

  // The wait is outside the lock, because earlier host functions may queue more.
  void SubmitAndWait(Task&& task) override {
    inner_->Drain(
        std::chrono::milliseconds(0));  // Throws, before the task is in, if this thread may not wait.
    if (const auto end = SubmitBetweenMarkers(std::move(task))) {
      end->Wait();
    } else {
      inner_->Drain(std::nullopt);
    }
  }

  std::shared_ptr<Marker> Mark(bool timed) override {
    auto marker = std::make_shared<TracedMarker>();
    if (!timed) {
      marker->inner = inner_->Mark(/*timed=*/false);
      return marker;
    }
    marker->record = std::make_shared<Span>(Span{{"event", "record event"}});
    const auto lock = order_.Lock();
    marker->record->begin = marker->record->end = marker->inner = inner_->Mark(/*timed=*/true);
    TheTimeline().Add(track_, marker->record);
    return marker;
  }

  bool Idle() override { return inner_->Idle(); }

  bool Drain(std::optional<std::chrono::milliseconds> timeout) override {
    const bool finished = inner_->Drain(timeout);
    TheTimeline().Flush();
    return finished;
  }

  std::optional<Error> TakeFault() override {
    auto fault = inner_->TakeFault();
    if (fault) TheTimeline().AddFault(*track_, fault->what());
    return fault;
  }

 private:
  // Gives the track a marker whose time is known. Of a few tries, the quickest was the least disturbed.
  void AlignClocks() {
    int64_t quickest = std::numeric_limits<int64_t>::max();
    for (int attempt = 0; attempt < 3; ++attempt) {
      const int64_t before = Now();
      auto marker = inner_->Mark(/*timed=*/true);
      marker->Wait();
      const int64_t taken = Now() - before;
      if (taken >= quickest) continue;
      quickest = taken;
      track_->latest = std::move(marker);
      track_->latest_time = static_cast<double>(before) + static_cast<double>(taken) / 2;
    }
  }

  // Returns the second marker, or null if the task was submitted but that could not be made.
  std::shared_ptr<Marker> SubmitBetweenMarkers(Task&& task) {
    const auto span =
        std::make_shared<Span>(Span{std::visit([](const auto& any) { return LabelOf(any); }, task)});
    if (auto* wait = std::get_if<WaitFor>(&task)) {
      const auto traced = std::static_pointer_cast<TracedMarker>(wait->marker);
      span->awaited = traced->record;
      wait->marker = traced->inner;
    }
    const auto lock = order_.Lock();
    span->begin = inner_->Mark(/*timed=*/true);
    inner_->Submit(std::move(task));
    try {
      span->end = inner_->Mark(/*timed=*/true);
    } catch (const std::exception&) {
      return nullptr;
    }
    TheTimeline().Add(track_, span);
    return span->end;
  }

  std::unique_ptr<Queue> inner_;
  std::shared_ptr<StreamTrack> track_;
  ForkSafeMutex order_;  // Keeps other threads' tasks from between a task and its markers.
};

class TracedBackend final : public Backend {
 public:
  explicit TracedBackend(std::unique_ptr<Backend> inner) : inner_(std::move(inner)) {
    TheTimeline().Open(GetSettings().trace_file);
  }

  int DeviceCount() override { return inner_->DeviceCount(); }
  MemoryInfo Memory(int device) override { return inner_->Memory(device); }
  void* Allocate(int device, size_t bytes, bool huge_pages) override {
    return inner_->Allocate(device, bytes, huge_pages);
  }
  void Release(int device, void* memory) noexcept override { inner_->Release(device, memory); }
  std::unique_ptr<Queue> CreateQueue(int device) override { return inner_->CreateQueue(device); }
  Needs NeedsOf(const Kernel& kernel) override { return inner_->NeedsOf(kernel); }

  void TransferNow(int device, const Transfer& transfer) override {
    Time(LabelOf(transfer), [&] { inner_->TransferNow(device, transfer); });
  }
  void FillNow(int device, const Fill& fill) override {
    Time(LabelOf(fill), [&] { inner_->FillNow(device, fill); });
  }

 private:
  template <class Work>
  static void Time(const Label& label, const Work& work) {
    const int64_t begin = Now();
    work();
    TheTimeline().AddHostWork(label, begin);
  }

  std::unique_ptr<Backend> inner_;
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
