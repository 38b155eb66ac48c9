// The process's one timeline. It holds each task until the task is done, and then writes it as an event.
#pragma once

#include <list>
#include <memory>
#include <optional>
#include <string>

#include "runtime/backend.h"
#include "runtime/fork_safe_mutex.h"
#include "tools/trace/file.h"

namespace foothill::trace {

// All times are nanoseconds on this clock, which starts at its first use, or with `foothill run`.
int64_t Now();

// What a viewer shows of a slice.
struct Label {
  const char* category;
  std::string name;
  std::string arguments = {};  // The members of a JSON object.
};

// A row in the viewer.
struct Track {
  uint64_t id;
  std::string name;
  int named_in = 0;  // The process whose file has the name. The timeline's lock guards it.
};

// A task, between two timed markers. Once it has been added, only the timeline touches it.
struct Span {
  Label label;
  std::shared_ptr<Marker> begin = {};
  std::shared_ptr<Marker> end = {};
  // For a wait that is over, it gives the span that recorded its event, if one did.
  std::function<std::shared_ptr<Span>()> awaited = {};

  int process = 0;  // The one that added it, if any has.
  uint64_t track = 0;
  std::optional<int64_t> written_at = {};  // Its start.
};

// A stream's track. Once it has a span, only the timeline touches it.
struct StreamTrack : Track {
  // Each marker is timed from the one before: a GPU gives intervals as floats, so long ones are coarse.
  std::shared_ptr<Marker> latest = {};
  double latest_time = 0;
  int64_t free_from = 0;  // Slices must not overlap.
  int pending_in = 0;     // The process that has it on its list of busy tracks.
  std::list<std::shared_ptr<Span>> pending = {};
};

// Only Open throws. If memory runs out, the rest lose events rather than fail the program's call.
class Timeline {
 public:
  void Open(const std::string& path);

  // A track's spans come in the order of its queue.
  void Add(const std::shared_ptr<StreamTrack>& track, const std::shared_ptr<Span>& span) noexcept;
  // For work that the calling thread did itself, and has just finished.
  void AddHostWork(const Label& label, int64_t begin) noexcept;
  void AddFault(Track& track, const char* message) noexcept;
  void AddMemoryUse(int device, uint64_t bytes) noexcept;

  // Puts all finished work in the file.
  void Flush() noexcept;

 private:
  template <class Change>
  void Edit(const Change& change) noexcept;
  template <class Change>
  void EditLocked(const Change& change) noexcept;

  void CollectFinished();
  bool CollectNext(StreamTrack& track);
  void Write();
  void NoteUnfinished();

  void Emit(char phase, Track& track, int64_t time, std::string_view members);
  void Emit(char phase, uint64_t track, int64_t time, std::string_view members);
  void EmitSlice(Track& track, const Label& label, int64_t begin, int64_t end);

  static void AfterFork(void* owner);

  std::string path_;
  std::optional<File> file_;  // A forked child has none until it has something to write.
  std::string events_;        // Not yet in the file.
  std::list<std::shared_ptr<StreamTrack>> busy_;
  std::list<std::shared_ptr<StreamTrack>> busy_in_parent_;
  uint64_t spans_ = 0;
  uint64_t arrows_ = 0;
  int process_ = 0;
  bool exiting_ = false;
  ForkSafeMutex mutex_{AfterFork, this};
};

}  // namespace foothill::trace
