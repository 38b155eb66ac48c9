// Writes the tools' findings to stderr, each kind once, and passes them to `foothill run`.
#pragma once

#include <map>
#include <tuple>

#include "runtime/fork_safe_mutex.h"
#include "tools/report/finding.h"
#include "tools/report/suppressions.h"

namespace foothill::report {

// Those of FOOTHILL_SUPPRESS. It throws if they are bad.
const Suppressions& TheSuppressions();

// Any thread may call it.
class Reporter {
 public:
  void Report(const Finding& finding);

  // Text that is no finding, but that `foothill run` should show too.
  static void Note(const std::string& text);

  // `remarks` are whole lines, to go before the counts.
  void Summarize(const std::string& remarks, bool even_if_clean);

 private:
  struct Seen {
    Severity severity;
    std::string headline;
    size_t place;  // In the order of reporting.
    uint64_t times;
    bool is_silenced = false;
  };

  std::map<std::tuple<std::string_view, std::string_view, CallStack, CallStack>, Seen> seen_;
  ForkSafeMutex mutex_{[](void* owner) { static_cast<Reporter*>(owner)->seen_.clear(); }, this};
};

}  // namespace foothill::report
