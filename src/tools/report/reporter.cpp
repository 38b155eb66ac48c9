#include "tools/report/reporter.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

#include "runtime/settings.h"
#include "runtime/threads.h"
#include "tools/report/record.h"

namespace foothill::report {
namespace {

std::string Prefixed(std::string_view text) {
  std::string lines;
  for (size_t begin = 0, end = 0; begin < text.size(); begin = end + 1) {
    end = std::min(text.find('\n', begin), text.size());
    lines += fmt::format("foothill: {}\n", text.substr(begin, end - begin));
  }
  return lines;
}

// In one write, so that another thread's output cannot land inside a report.
void Print(const std::string& lines) { std::fwrite(lines.data(), 1, lines.size(), stderr); }

// At once rather than at exit, which a program with such errors may not reach.
void Publish(Record record) {
  record.text = Prefixed(record.text);
  Print(record.text);
  const std::string& path = GetSettings().findings_file;
  if (path.empty()) return;
  record.program = program_invocation_short_name;
  record.process = std::to_string(getpid());
  record.shown_on = StandardError();
  const std::string bytes = record.Bytes();
  const int file = open(path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC);
  if (write(file, bytes.data(), bytes.size()) != std::ssize(bytes))
    Print(Prefixed(
        fmt::format("warning: cannot write to {}, so the command will not know of this report", path)));
  close(file);
}

std::string Entry(const char* label, const std::string& text, const ApiCall* call = nullptr) {
  std::string entry = fmt::format("  {:<9}{}\n", label, text);
  if (call == nullptr) return entry;
  for (const std::string& line : call->stack.Describe()) entry += fmt::format("{:13}at {}\n", "", line);
  return entry;
}

Record RecordOf(const Finding& finding) {
  const char* severity = finding.severity == Severity::kError ? "error" : "warning";
  std::string text = fmt::format("{}: {}: {}\n", severity, finding.rule, finding.headline);
  text += Entry("call:", finding.call->Describe(), finding.call);
  if (finding.earlier != nullptr) text += Entry("earlier:", finding.earlier->Describe(), finding.earlier);
  if (!finding.memory.empty()) text += Entry("memory:", finding.memory, finding.allocated_by);
  return {severity, finding.rule, finding.headline, text + Entry("fix:", finding.fix)};
}

std::string Counted(size_t count, const char* noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace

std::string ApiCall::Describe() const {
  std::string list;
  for (const Argument& argument : arguments)
    list += fmt::format("{}{}={}", list.empty() ? "(" : ", ", argument.name, argument.value);
  return fmt::format("{}{}{}{}{}", name, list, list.empty() ? "" : ")", stream.empty() ? "" : " on ", stream);
}

std::string StandardError() {
  struct stat status = {};
  fstat(STDERR_FILENO, &status);
  return fmt::format("{} {}", status.st_dev, status.st_ino);
}

const Suppressions& TheSuppressions() {
  return Once([] { return Suppressions(GetSettings().suppressions_file); });
}

void Reporter::Report(const Finding& finding) {
  const Suppressions& suppressions = TheSuppressions();
  const CallStack earlier = finding.earlier != nullptr ? finding.earlier->stack : CallStack{};
  const auto lock = mutex_.Lock();
  Seen& seen = seen_
                   .try_emplace({finding.rule, finding.call->name, finding.call->stack, earlier},
                                Seen{finding.severity, finding.headline, seen_.size(), 0})
                   .first->second;
  if (++seen.times > 1) return;
  // libdw takes hundreds of kilobytes of stack.
  OnAmpleStack([&] {
    seen.is_silenced = suppressions.Cover(finding);
    if (!seen.is_silenced) Publish(RecordOf(finding));
  });
}

void Reporter::Note(const std::string& text) { Publish({"note", "", "", text}); }

void Reporter::Summarize(const std::string& remarks, bool even_if_clean) {
  const Lock lock = mutex_.LockAtExit();
  if (!lock || (seen_.empty() && !even_if_clean)) return;
  std::vector<const Seen*> in_order(seen_.size());
  for (const auto& [key, seen] : seen_) in_order[seen.place] = &seen;
  std::string text;
  size_t errors = 0;
  size_t warnings = 0;
  size_t silenced = 0;
  for (const Seen* seen : in_order) {
    ++(seen->is_silenced ? silenced : seen->severity == Severity::kError ? errors : warnings);
    if (seen->times > 1 && !seen->is_silenced)
      text += fmt::format("seen {} times: {}\n", seen->times, seen->headline);
  }
  Print(Prefixed(fmt::format("{}{}summary: {}, {}{}", text, remarks, Counted(errors, "error"),
                             Counted(warnings, "warning"),
                             silenced > 0 ? fmt::format(", {} suppressed", silenced) : "")));
}

}  // namespace foothill::report
