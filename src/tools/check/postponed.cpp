#include "tools/check/postponed.h"

#include <utility>

namespace foothill::check {

void Postponed::InTurn(uint64_t stream, std::function<void()> step, std::shared_ptr<const Progress> needed) {
  if (!by_stream_.contains(stream) && (!needed || needed->known)) return step();
  by_stream_[stream].push_back({std::move(step), std::move(needed)});
}

std::shared_ptr<Progress> Postponed::ProgressOf(uint64_t stream, const HappensBefore& order) {
  const auto steps = by_stream_.find(stream);
  if (steps == by_stream_.end()) return std::make_shared<Progress>(order.ProgressOf(stream));
  if (steps->second.empty() || !steps->second.back().gives) {
    const auto progress = std::make_shared<Progress>(Progress{.last = {}, .known = false});
    steps->second.push_back(
        {[&order, progress, stream] { *progress = order.ProgressOf(stream); }, nullptr, progress});
  }
  return steps->second.back().gives;
}

// One step may make known what another stream's needs, hence the rounds.
void Postponed::Settle(const std::shared_ptr<Progress>& later, const std::shared_ptr<Progress>& actual) {
  InTurn(
      unused_stream_--, [later, actual] { *later = actual ? *actual : Progress{}; }, actual);
  for (bool progressed = true; std::exchange(progressed, false);) {
    for (auto& [stream, steps] : by_stream_) {
      for (; !steps.empty() && (!steps.front().needed || steps.front().needed->known); steps.pop_front()) {
        steps.front().run();
        progressed = true;
      }
    }
    std::erase_if(by_stream_, [](const auto& entry) { return entry.second.empty(); });
  }
}

}  // namespace foothill::check
