// Happens-before, by vector clocks. Timing plays no part: work is unfinished until the host has waited for
// it.
//
// The host is one party, however many threads it has. Their locks and joins cannot be seen from here, so
// whatever one of them has waited for counts as finished for all.
#pragma once

#include <cstdint>
#include <map>
#include <memory>

namespace foothill {

namespace check {
struct ClockNode;
}

// For each stream, the last of its tasks that is included. Tasks are numbered across all streams.
struct Progress {
  std::shared_ptr<const check::ClockNode> last;
  bool known = true;  // False while it depends on an event that has yet to be recorded.
};

namespace check {

struct TaskId {
  uint64_t stream = 0;
  uint64_t number = 0;
};

// It keeps nothing about a stream whose work has all finished.
class HappensBefore {
 public:
  TaskId Queue(uint64_t stream);
  Progress ProgressOf(uint64_t stream) const;
  void StreamWaits(uint64_t stream, const Progress& progress);
  void HostWaited(const Progress& progress);
  void FinishAll() { streams_.clear(); }

  bool Finished(TaskId task) const;
  // Whether the task has finished before anything that is now queued on the stream can start.
  bool Precedes(TaskId task, uint64_t stream) const;
  // Whether the stream's latest task cannot start before this one has finished.
  bool Follows(uint64_t stream, TaskId task) const;
  // Whether a task waits for an unfinished one that was queued before it. A blank one precedes nothing.
  bool ComesAfter(TaskId task, TaskId earlier) const {
    return earlier.number != 0 && task.number > earlier.number && Follows(task.stream, earlier);
  }

 private:
  struct Unfinished {
    uint64_t finished;
    uint64_t last;
    Progress awaited;  // The tasks of other streams that it has waited for.
  };

  void FinishAllIn(const ClockNode* clock);

  std::map<uint64_t, Unfinished> streams_;
  uint64_t tasks_ = 0;
};

}  // namespace check
}  // namespace foothill
