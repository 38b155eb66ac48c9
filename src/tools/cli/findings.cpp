#include "tools/cli/findings.h"

#include <fmt/ranges.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <set>
#include <utility>

#include "tools/cli/commands.h"
#include "tools/trace/json.h"

namespace foothill::cli {
namespace {

using report::Record;

// XML has no way to write most control characters.
std::string Escaped(std::string_view text) {
  std::string escaped;
  for (const char letter : trace::AsUtf8(text)) {
    const bool is_markup = std::strchr("<>&\"", letter) != nullptr;
    const bool is_control = static_cast<unsigned char>(letter) < ' ' && letter != '\n';
    escaped += is_control  ? "?"
               : is_markup ? fmt::format("&#{};", static_cast<int>(letter))
                           : std::string(1, letter);
  }
  return escaped;
}

}  // namespace

FindingsFile::FindingsFile() {
  const char* folder = std::getenv("TMPDIR");
  path_ = std::filesystem::absolute(folder != nullptr && *folder != '\0' ? folder : "/tmp") /
          "foothill-findings-XXXXXX";
  const int descriptor = mkstemp(path_.data());
  if (descriptor < 0) Reject("cannot make the temporary file {}: {}", path_, std::strerror(errno));
  close(descriptor);
}

FindingsFile::~FindingsFile() { unlink(path_.c_str()); }

Records FindingsFile::Read() const {
  std::ifstream file(path_, std::ios::binary);
  Records records;
  while (file && file.peek() != EOF) {
    Record record;
    for (std::string* field : record.Fields()) std::getline(file, *field, '\0');
    if (file) records.push_back(record);
  }
  if (!file) {
    const std::string headline =
        fmt::format("the checker's verdict is lost: {} has gone, or is damaged", path_);
    fmt::print(stderr, "foothill: {}\n", headline);
    records.push_back({"error", "lost verdict", headline, headline, "foothill", std::to_string(getpid()),
                       report::StandardError()});
  }
  return records;
}

size_t Count(const Records& records, std::string_view severity) {
  return std::ranges::count(records, severity, &Record::severity);
}

void PrintUnseen(Records& records) {
  const std::string here = report::StandardError();
  std::set<std::string> processes;
  std::string last_named;
  for (Record& record : records) {
    if (record.severity != "note") processes.insert(record.process);
    if (std::exchange(record.shown_on, here) == here) continue;
    if (std::exchange(last_named, record.process) != record.process)
      fmt::print(stderr, "foothill: from {}, process {}:\n", trace::Quoted(record.program), record.process);
    fmt::print(stderr, "{}", record.text);
  }
  if (processes.size() < (last_named.empty() ? 2 : 1)) return;
  const auto counted = [&](const char* severity) {
    return fmt::format("{} {}{}", Count(records, severity), severity,
                       Count(records, severity) == 1 ? "" : "s");
  };
  fmt::print(stderr, "foothill: in all processes: {}, {}\n", counted("error"), counted("warning"));
}

void AppendTo(const std::string& path, Records records) {
  std::ofstream file(path, std::ios::app | std::ios::binary);
  for (Record& record : records) file << record.Bytes() << std::flush;
}

std::string AsJson(const Records& records) {
  using trace::Quoted;
  std::vector<std::string> findings;
  for (const Record& one : records) {
    if (one.severity == "note") continue;
    findings.push_back(
        fmt::format(R"({}{{"severity":{},"rule":{},"message":{},"program":{},"process":{},"report":{}}})",
                    '\n', Quoted(one.severity), Quoted(one.rule), Quoted(one.headline), Quoted(one.program),
                    std::atoi(one.process.c_str()), Quoted(one.text)));
  }
  return fmt::format(R"({{"errors":{},"warnings":{},"findings":[{}]}}{})", Count(records, "error"),
                     Count(records, "warning"), fmt::join(findings, ","), '\n');
}

// An error is a test that failed, and a warning one that passed with some output.
std::string AsJUnit(const Records& records) {
  std::string cases;
  for (const Record& one : records) {
    if (one.severity == "note") continue;
    const std::string body = one.severity == "error"
                                 ? fmt::format(R"(<failure type="{}" message="{}">{}</failure>)",
                                               Escaped(one.rule), Escaped(one.headline), Escaped(one.text))
                                 : fmt::format("<system-out>{}</system-out>", Escaped(one.text));
    cases += fmt::format(R"(<testcase classname="{}" name="{}: {}">{}</testcase>{})", Escaped(one.program),
                         Escaped(one.rule), Escaped(one.headline), body, '\n');
  }
  const size_t tests = Count(records, "error") + Count(records, "warning");
  // Some readers take a file with no tests for a failure.
  if (tests == 0) cases = "<testcase classname=\"foothill\" name=\"no findings\"/>\n";
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites>\n<testsuite name=\"foothill\" tests=\"{}\" "
      "failures=\"{}\">\n{}</testsuite>\n</testsuites>\n",
      std::max<size_t>(tests, 1), Count(records, "error"), cases);
}

}  // namespace foothill::cli
