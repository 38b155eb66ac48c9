#include "tools/check/order.h"

#include <algorithm>
#include <array>

namespace foothill::check {

// A vector clock is a binary trie on the streams' numbers, lowest bit first. Clocks share their nodes, so a
// chain of n streams takes n log n memory.
struct ClockNode {
  TaskId task = {};  // A leaf's. A branch has none.
  std::array<std::shared_ptr<const ClockNode>, 2> children = {};
  mutable bool is_finished = false;  // The host has waited for all below it, so it counts as empty.
};

namespace {

using Clock = std::shared_ptr<const ClockNode>;

bool IsLeaf(const ClockNode& node) { return node.task.number != 0; }

Clock Side(const Clock& node, uint64_t side, int bit) {
  if (!IsLeaf(*node)) return node->children[side];
  return (node->task.stream >> bit & 1) == side ? node : nullptr;
}

Clock Later(const Clock& a, const Clock& b, int bit = 0) {
  if (!a || a->is_finished) return b && !b->is_finished ? b : nullptr;
  if (!b || b->is_finished || a == b) return a;
  if (IsLeaf(*a) && IsLeaf(*b) && a->task.stream == b->task.stream)
    return a->task.number >= b->task.number ? a : b;
  ClockNode branch;
  for (const uint64_t side : {0, 1})
    branch.children[side] = Later(Side(a, side, bit), Side(b, side, bit), bit + 1);
  if (branch.children == a->children) return a;
  return branch.children == b->children ? b : std::make_shared<ClockNode>(branch);
}

}  // namespace

TaskId HappensBefore::Queue(uint64_t stream) {
  Unfinished& state = streams_.try_emplace(stream, Unfinished{tasks_, 0, {}}).first->second;
  state.last = ++tasks_;
  return {stream, tasks_};
}

Progress HappensBefore::ProgressOf(uint64_t stream) const {
  const auto state = streams_.find(stream);
  if (state == streams_.end()) return {};
  return {Later(state->second.awaited.last,
                std::make_shared<ClockNode>(ClockNode{{stream, state->second.last}}))};
}

void HappensBefore::StreamWaits(uint64_t stream, const Progress& progress) {
  Queue(stream);
  Clock& awaited = streams_.at(stream).awaited.last;
  awaited = Later(awaited, progress.last);
}

void HappensBefore::HostWaited(const Progress& progress) { FinishAllIn(progress.last.get()); }

void HappensBefore::FinishAllIn(const ClockNode* clock) {
  if (clock == nullptr || clock->is_finished) return;
  clock->is_finished = true;
  for (const Clock& child : clock->children) FinishAllIn(child.get());
  const auto state = IsLeaf(*clock) ? streams_.find(clock->task.stream) : streams_.end();
  if (state == streams_.end()) return;
  state->second.finished = std::max(state->second.finished, clock->task.number);
  if (clock->task.number >= state->second.last) streams_.erase(state);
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
  if (task.stream == stream) return true;
  const ClockNode* node = state->second.awaited.last.get();
  for (int bit = 0; node != nullptr && !IsLeaf(*node); ++bit)
    node = node->children[task.stream >> bit & 1].get();
  return node != nullptr && node->task.stream == task.stream && task.number <= node->task.number;
}

}  // namespace foothill::check
