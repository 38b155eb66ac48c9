// The tools that look at operators as they run: for NaN, to dump their tensors, and to time them.
#pragma once

#include <optional>

#include "tools/inspect/dump.h"
#include "tools/inspect/profile.h"
#include "tools/report/reporter.h"
#include "tools/trace/trace.h"

namespace foothill::inspect {

// It also reports the warnings of a chip profile. A timeline may run beside it.
class Inspector : public trace::TimelineObserver {
 public:
  Inspector();

  // Fails with 100000 if the folder to dump into, or the suppressions, are bad.
  void Wrap(std::unique_ptr<Backend>& backend) override;
  using TimelineObserver::Wrap;

  void Submitting(const Stream* stream, Task& task) override;
  void Doubted(const char* call, const Warning& mistake) override;

  // At exit.
  virtual void Finish();

 protected:
  // Runs the launch, between the tools that are on.
  void Inspect(const report::ApiCall& call, const Launch& launch, void (*perform)(const Launch&));

  report::Reporter reporter_;

 private:
  std::optional<Dump> dump_;
  Profile profile_;
};

}  // namespace foothill::inspect
