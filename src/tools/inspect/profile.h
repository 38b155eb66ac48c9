// Each operator's calls and time.
#pragma once

#include <map>
#include <string>

#include "runtime/fork_safe_mutex.h"

namespace foothill::inspect {

class Profile {
 public:
  void Add(const char* operator_name, Clock::duration time);

  // With the slowest first. Empty if there were no calls.
  std::string Table();

 private:
  struct Total {
    uint64_t calls = 0;
    Clock::duration time = {};
  };

  std::map<std::string_view, Total> totals_;
  ForkSafeMutex mutex_{[](void* owner) { static_cast<Profile*>(owner)->totals_.clear(); }, this};
};

}  // namespace foothill::inspect
