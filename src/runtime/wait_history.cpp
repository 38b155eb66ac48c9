#include "runtime/wait_history.h"

#include <map>

#include "runtime/later_record.h"

namespace foothill {

void WaitHistory::Add(const std::shared_ptr<Marker>& awaited) {
  for (; !awaited_.empty(); awaited_.pop_front(), ++forgotten_) {
    if (const auto oldest = awaited_.front().lock(); oldest && !oldest->Reached()) break;
  }
  awaited_.push_back(awaited);
}

bool WaitHistory::ComesAfter(const Marker& marker, const Marker& other) {
  std::map<const WaitHistory*, uint64_t> seen;
  std::vector<WaitsBefore> unexplored = {marker.waits};
  while (!unexplored.empty()) {
    const auto [history, count] = std::move(unexplored.back());
    unexplored.pop_back();
    if (!history) continue;
    uint64_t& next = seen.try_emplace(history.get(), history->forgotten_).first->second;
    for (; next < count; ++next) {
      std::shared_ptr<Marker> awaited = history->awaited_[next - history->forgotten_].lock();
      if (awaited.get() == &other) return true;
      if (auto* later = dynamic_cast<LaterRecord*>(awaited.get())) awaited = later->Record();
      if (awaited && !awaited->Reached()) unexplored.push_back(awaited->waits);
    }
  }
  return false;
}

}  // namespace foothill
