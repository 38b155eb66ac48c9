// Calls that fail, and whether the program seems to notice.
#pragma once

#include <map>
#include <thread>

#include "tools/check/call.h"
#include "tools/report/reporter.h"

namespace foothill::check {

// Reports the finding, and fails the call with it.
[[noreturn]] void Refuse(report::Reporter& reporter, int code, const Finding& finding);

// This thread's call has a finding, so its failure needs no other.
void ExpectFailure(const char* call);

// Whether a code is tested cannot be seen. A program that reads the message has plainly noticed.
class Failures {
 public:
  explicit Failures(report::Reporter& reporter) : reporter_(reporter) {}

  void Add(const report::ApiCall& call, int code, const char* message);
  void Noticed() { latest_.erase(std::this_thread::get_id()); }

  void ReportAll();
  void Clear() { latest_.clear(); }

 private:
  struct Failure {
    report::ApiCall call;
    std::string headline;
  };

  void Report(const Failure& failure);

  report::Reporter& reporter_;
  std::map<std::thread::id, Failure> latest_;
};

}  // namespace foothill::check
