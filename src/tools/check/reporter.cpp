#include "tools/check/reporter.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstdio>

#include "runtime/settings.h"
#include "runtime/threads.h"

namespace foothill::check {
namespace {

// In one write, so that another thread's output cannot land inside a report.
void Print(std::string_view text) {
  std::string lines;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines += fmt::format("foothill: {}\n", text.substr(begin, end - begin));
  }
  std::fwrite(lines.data(), 1, lines.size(), stderr);
}

std::string Entry(const char* label, const std::string& text, const Call* call = nullptr) {
  std::string entry = fmt::format("  {:<9}{}\n", label, text);
  if (call == nullptr) return entry;
  // libdw takes hundreds of kilobytes of stack.
  OnAmpleStack([&] {
    for (const std::string& line : call->stack.Describe()) entry += fmt::format("{:13}at {}\n", "", line);
  });
  return entry;
}

// At once rather than at exit, which a program with such errors may not reach.
void TellTheCommand() {
  const std::string& path = GetSettings().check_status_file;
  const int file = path.empty() ? -1 : open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (file < 0) return;
  if (write(file, "E", 1) != 1)
    Print(fmt::format("warning: cannot write to {}, so the exit status will not show this error", path));
  close(file);
}

const char* NameOf(Severity severity) { return severity == Severity::kError ? "error" : "warning"; }

std::string Counted(size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

void Reporter::Report(const Finding& finding) {
  const CallStack earlier = finding.earlier != nullptr ? finding.earlier->stack : CallStack{};
  const auto entry = seen_.try_emplace({finding.rule, finding.call->name, finding.call->stack, earlier},
                                       Seen{finding.severity, finding.headline, seen_.size(), 0});
  if (++entry.first->second.times > 1) return;

  if (finding.severity == Severity::kError) TellTheCommand();
  std::string text = fmt::format("{}: {}: {}\n", NameOf(finding.severity), finding.rule, finding.headline);
  text += Entry("call:", finding.call->arguments.empty() ? finding.call->name : finding.call->Describe(),
                finding.call);
  if (finding.earlier != nullptr) text += Entry("earlier:", finding.earlier->Describe(), finding.earlier);
  if (finding.allocation != nullptr)
    text += Entry("memory:", finding.allocation->Describe(), finding.allocation->made_by.get());
  if (!finding.fix.empty()) text += Entry("fix:", finding.fix);
  Print(text);
}

void Reporter::Summarize(size_t unchecked) const {
  std::vector<const Seen*> in_order(seen_.size());
  for (const auto& [key, seen] : seen_) in_order[seen.place] = &seen;
  std::string text;
  size_t errors = 0;
  for (const Seen* seen : in_order) {
    errors += seen->severity == Severity::kError ? 1 : 0;
    if (seen->times > 1) text += fmt::format("seen {} times: {}\n", seen->times, seen->headline);
  }
  if (unchecked > 0) {
    text += fmt::format(
        "note: {} old accesses were forgotten before the host had waited for them, so conflicts with those "
        "may have been missed\n",
        unchecked);
  }
  Print(text +
        fmt::format("summary: {}, {}", Counted(errors, "error"), Counted(seen_.size() - errors, "warning")));
}

}  // namespace foothill::check
