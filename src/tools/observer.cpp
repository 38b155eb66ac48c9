#include "runtime/observer.h"

#include "runtime/once.h"
#include "runtime/settings.h"
#include "tools/check/checker.h"
#include "tools/inspect/inspector.h"
#include "tools/trace/trace.h"

namespace foothill {

Observer* CreateObserver() noexcept {
  try {
    if (GetSettings().check) return check::StartChecker();
    if (GetSettings().Inspects() || GetSettings().chip) return &Immortal<inspect::Inspector>();
    if (!GetSettings().trace_file.empty()) return &Immortal<trace::TimelineObserver>();
  } catch (const std::exception&) {
    // Every call that matters reports the bad setting.
  }
  return nullptr;
}

}  // namespace foothill
