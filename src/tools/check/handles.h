// The program's descriptors, executors and other handles: those that are live, and the descriptors that
// lately were.
#pragma once

#include <deque>
#include <unordered_map>

#include "tools/check/call.h"
#include "tools/report/reporter.h"

namespace foothill::check {

class Handles {
 public:
  struct Origin {
    const char* kind;
    CallStack stack;
  };

  explicit Handles(report::Reporter& reporter) : reporter_(reporter) {}

  void Created(const char* kind, const void* key, const CallStack& stack) noexcept;
  void Destroyed(const void* key) { live_.erase(key); }

  // Reports and refuses a descriptor that is not live.
  void RequireLive(const char* call, Name name, const void* descriptor);
  // Disposes of it only after many more, so that its address is not given out again meanwhile.
  void Retire(const report::ApiCall& call, const void* descriptor, void (*dispose)(const void*));
  // Null if it is live, or was destroyed long ago.
  const report::ApiCall* DestroyerOf(const void* descriptor) const;

  const std::unordered_map<const void*, Origin>& live() const { return live_; }

 private:
  struct Retired {
    report::ApiCall call;
    void (*dispose)(const void*);
  };

  report::Reporter& reporter_;
  std::unordered_map<const void*, Origin> live_;
  std::unordered_map<const void*, Retired> retired_;
  std::deque<const void*> oldest_first_;
  bool has_missed_some_ = false;
};

}  // namespace foothill::check
