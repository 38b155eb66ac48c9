#include "tools/inspect/profile.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

namespace foothill::inspect {

void Profile::Add(const char* operator_name, Clock::duration time) {
  const auto lock = mutex_.Lock();
  Total& total = totals_[operator_name];
  total = {total.calls + 1, total.time + time};
}

std::string Profile::Table() {
  const Lock lock = mutex_.LockAtExit();
  if (!lock || totals_.empty()) return "";
  std::vector<std::pair<std::string_view, Total>> rows(totals_.begin(), totals_.end());
  std::ranges::sort(rows, std::greater(), [](const auto& row) { return row.second.time; });
  Total all;
  for (const auto& [name, total] : rows) all = {all.calls + total.calls, all.time + total.time};
  rows.emplace_back("in all", all);
  std::string text =
      fmt::format("{:<42}{:>10}{:>13}{:>13}{:>8}\n", "operator", "calls", "total ms", "mean us", "share");
  for (const auto& [name, total] : rows) {
    const double milliseconds = std::chrono::duration<double, std::milli>(total.time).count();
    text += fmt::format(
        "{:<42}{:>10}{:>13.3f}{:>13.1f}{:>7.1f}%\n", name, total.calls, milliseconds,
        1000 * milliseconds / static_cast<double>(total.calls),
        100 * static_cast<double>(total.time.count()) / std::max(static_cast<double>(all.time.count()), 1.0));
  }
  return text;
}

}  // namespace foothill::inspect
