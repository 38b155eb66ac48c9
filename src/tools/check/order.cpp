#include "tools/check/order.h"

#include <algorithm>

namespace foothill::check {

TaskId HappensBefore::Queue(uint64_t stream) {
  Unfinished& state = streams_.try_emplace(stream, Unfinished{tasks_, {}}).first->second;
  state.clock.last[stream] = ++tasks_;
  return {stream, tasks_};
}

Progress HappensBefore::ProgressOf(uint64_t stream) const {
  const auto state = streams_.find(stream);
  return state != streams_.end() ? state->second.clock : Progress{};
}

void HappensBefore::StreamWaits(uint64_t stream, const Progress& progress) {
  Queue(stream);
  auto& clock = streams_.at(stream).clock.last;
  for (const auto& [other, number] : progress.last) clock[other] = std::max(clock[other], number);
  std::erase_if(clock, [this](const auto& entry) { return Finished({entry.first, entry.second}); });
}

void HappensBefore::HostWaited(const Progress& progress) {
  for (const auto& [stream, number] : progress.last) {
    const auto state = streams_.find(stream);
    if (state == streams_.end()) continue;
    state->second.finished = std::max(state->second.finished, number);
    if (number >= state->second.clock.last.at(stream)) streams_.erase(state);
  }
}

bool HappensBefore::Finished(TaskId task) const {
  const auto state = streams_.find(task.stream);
  return state == streams_.end() || task.number <= state->second.finished;
}

bool HappensBefore::Precedes(TaskId task, uint64_t stream) const {
  return Follows(stream, task) || Finished(task);
}

bool HappensBefore::Follows(uint64_t stream, TaskId task) const {
  const auto state = streams_.find(stream);
  if (state == streams_.end()) return false;
  const auto& clock = state->second.clock.last;
  const auto known = clock.find(task.stream);
  return known != clock.end() && task.number <= known->second;
}

}  // namespace foothill::check
