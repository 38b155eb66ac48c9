#include "tools/check/leaks.h"

namespace foothill::check {

void ReportLeaks(const Handles& handles, const Allocations& allocations, report::Reporter& reporter) {
  struct Group {
    size_t count = 0;
    size_t bytes = 0;
    const Allocation* example = nullptr;
  };
  std::map<std::pair<std::string_view, CallStack>, Group> groups;
  for (const auto& [key, handle] : handles.live()) ++groups[{handle.kind, handle.stack}].count;
  for (const auto& [address, allocation] : allocations.all()) {
    if (allocation.freed_by || allocation.is_registered) continue;
    Group& group = groups[{allocation.mappings ? "reservation" : "allocation", allocation.made_by->stack}];
    group = {group.count + 1, group.bytes + allocation.end - allocation.begin, &allocation};
  }
  for (const auto& [origin, group] : groups) {
    const report::ApiCall made{
        group.example != nullptr ? group.example->made_by->name : "the one that created it",
        {},
        "",
        origin.second};
    const bool one = group.count == 1;
    reporter.Report(
        {Severity::kWarning, "leak",
         fmt::format("{} {}{}{} {} still live at exit", group.count, origin.first, one ? "" : "s",
                     group.example != nullptr ? fmt::format(" ({} bytes)", group.bytes) : "",
                     one ? "is" : "are"),
         &made, group.example != nullptr ? "free it after its last use" : "destroy it after its last use"});
  }
}

}  // namespace foothill::check
