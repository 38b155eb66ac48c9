#include "tools/report/suppressions.h"

#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <cstring>
#include <fstream>

namespace foothill::report {
namespace {

std::string Trimmed(const std::string& text) {
  constexpr const char* kBlanks = " \t\r";
  const size_t first = text.find_first_not_of(kBlanks);
  return first == std::string::npos ? "" : text.substr(first, text.find_last_not_of(kBlanks) + 1 - first);
}

bool Matches(const std::string& pattern, const std::string& text) {
  return fnmatch(pattern.c_str(), text.c_str(), FNM_CASEFOLD) == 0;
}

}  // namespace

Suppressions::Suppressions(const std::string& path) {
  if (path.empty()) return;
  constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";
  std::ifstream file(path);
  std::string line;
  for (int number = 1; std::getline(file, line); ++number) {
    line = Trimmed(
        line.substr(0, line.find('#')).substr(line.starts_with(kByteOrderMark) ? kByteOrderMark.size() : 0));
    if (line.empty()) continue;
    const size_t colon = line.find(':');
    const Entry entry{Trimmed(line.substr(0, colon)),
                      colon != std::string::npos ? Trimmed(line.substr(colon + 1)) : ""};
    if (entry.place.empty())
      Fail(ACL_ERROR_INVALID_PARAM,
           "{}:{}: expected a rule, a colon and a place, as in \"leak: libtorch_npu.so\"", path, number);
    if (std::ranges::none_of(kRules,
                             [&](std::string_view rule) { return Matches(entry.rule, std::string(rule)); }))
      Fail(ACL_ERROR_INVALID_PARAM, "{}:{}: there is no rule \"{}\"; expected one of: {}", path, number,
           entry.rule, fmt::to_string(fmt::join(kRules, ", ")));
    entries_.push_back(entry);
  }
  if (!file.eof())
    Fail(ACL_ERROR_INVALID_PARAM, "cannot read the suppressions in \"{}\": {}", path, std::strerror(errno));
}

bool Suppressions::Cover(const Finding& finding) const {
  const auto is_for_rule = [&](const Entry& entry) { return Matches(entry.rule, finding.rule); };
  if (std::ranges::none_of(entries_, is_for_rule)) return false;
  for (const ApiCall* call : {finding.call, finding.earlier}) {
    if (call == nullptr) continue;
    std::vector<std::string> places = call->stack.Places();
    places.emplace_back(call->name);
    for (const Entry& entry : entries_) {
      // A file's name may leave out its folders, and a library's its version.
      const auto is_there = [&](const std::string& place) {
        return Matches(entry.place, place) || Matches("*/" + entry.place, place) ||
               Matches("*/" + entry.place + ".[0-9]*", place);
      };
      if (is_for_rule(entry) && std::ranges::any_of(places, is_there)) return true;
    }
  }
  return false;
}

}  // namespace foothill::report
