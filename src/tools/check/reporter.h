// Writes the checker's findings to stderr, each kind once.
#pragma once

#include <map>
#include <string>
#include <tuple>

#include "tools/check/allocations.h"

namespace foothill::check {

enum class Severity { kError, kWarning };

struct Finding {
  Severity severity;
  const char* rule;  // With the calls' stacks, it decides whether a finding is a repeat.
  std::string headline;
  const Call* call;
  const Call* earlier = nullptr;
  const Allocation* allocation = nullptr;
  std::string fix = {};
};

class Reporter {
 public:
  void Report(const Finding& finding);

  // `unchecked` is how many unfinished accesses were forgotten.
  void Summarize(size_t unchecked) const;

  bool empty() const { return seen_.empty(); }

 private:
  struct Seen {
    Severity severity;
    std::string headline;
    size_t place;  // In the order of reporting.
    uint64_t times;
  };

  std::map<std::tuple<std::string_view, std::string_view, CallStack, CallStack>, Seen> seen_;
};

}  // namespace foothill::check
