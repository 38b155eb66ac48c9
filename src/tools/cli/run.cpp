#include <getopt.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "runtime/settings.h"
#include "tools/cli/commands.h"
#include "tools/cli/findings.h"
#include "tools/cli/process.h"
#include "tools/inspect/dump.h"
#include "tools/report/suppressions.h"
#include "tools/trace/file.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: foothill run [OPTION...] [--] PROGRAM [ARGUMENT...]

Runs a program or a build against this Foothill. Its arguments, streams, signals and exit status pass through.

Options, each with the variable that it sets:
  --check           Report what would go wrong on a chip: races, bad addresses and more (FOOTHILL_CHECK=1)
  --soc NAME        Accept only what this chip does (FOOTHILL_SOC): Ascend310B, Ascend310P,
                    Ascend910, Ascend910B, Ascend910_93 or Ascend950, or a model such as Ascend910B3
  --nan             Report the operator that makes a NaN or a new infinity (FOOTHILL_NAN=1)
  --suppress FILE   Leave out the findings that this file lists (FOOTHILL_SUPPRESS)
  --json FILE       Write the findings of all processes as JSON
  --junit FILE      The same, as JUnit XML. Without --nan or --soc, either turns on --check
  --dump DIR        Write operators' inputs and outputs as .npy files, with an index (FOOTHILL_DUMP)
  --dump-only LIST  Dump only these operators, as in Add,Softmax (FOOTHILL_DUMP_OPERATORS)
  --summary         Print each operator's calls and time (FOOTHILL_SUMMARY=1)
  --trace FILE      Write a timeline as Chrome trace JSON, for Perfetto (FOOTHILL_TRACE)
  --backend NAME    Run on cpu or cuda (FOOTHILL_BACKEND). Only --soc and --trace work on cuda
  -h, --help        Show this text

Exit status: the program's, or
  1      if the program gave 0, but an error was found in it or in a process that it started
  2      for a bad option or setting
  126    if the program cannot be run
  127    if it is not found

Example:
  foothill run --check --soc Ascend910B -- ./my_test --verbose
)";

constexpr const char* kFindingsVariable = "FOOTHILL_FINDINGS_FILE";

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void Set(const char* name, const std::string& value) {
  if (setenv(name, value.c_str(), 1) != 0) Reject("cannot set {}: {}", name, std::strerror(errno));
}

struct ReportFiles {
  // The first time is before the run, so that a bad path shows at once, and an older run's verdict goes.
  void Write(const Records* records) const {
    for (const auto& [path, format] : {std::pair(json, &AsJson), std::pair(junit, &AsJUnit)}) {
      if (path.empty()) continue;
      std::ofstream file(path, std::ios::binary);
      if (!(file << (records != nullptr ? format(*records) : "") << std::flush))
        Reject("cannot write {}: {}", path, std::strerror(errno));
    }
  }

  std::string json;
  std::string junit;
};

// Returns a wait status.
int RunAndCollect(char** program, const ReportFiles& files) {
  const std::string outer = Variable(kFindingsVariable);
  const FindingsFile file;
  files.Write(nullptr);
  Set(kFindingsVariable, file.path());
  const int status = Supervise(program);
  Records records = file.Read();
  PrintUnseen(records);
  if (!outer.empty()) AppendTo(outer, records);
  files.Write(&records);
  return status == 0 && Count(records, "error") > 0 ? W_EXITCODE(1, 0) : status;
}

// torch_npu logs a missing operator as a warning, which by default it leaves out.
void NameMissingOperators() {
  Set(kNamingVariable, "1");
  if (Variable("ASCEND_GLOBAL_LOG_LEVEL").empty()) Set("ASCEND_GLOBAL_LOG_LEVEL", "2");
}

// A bad path shows at once, and a program that never calls Foothill does not leave an older run's timeline.
void StartTimeline(const std::string& path, const char* source) {
  const trace::File empty(path, source);
  Set("FOOTHILL_TRACE_ORIGIN",
      std::to_string(std::chrono::nanoseconds(Clock::now().time_since_epoch()).count()));
}

// The program may change its folder.
void SetPath(const char* name, const std::string& path) {
  if (!path.empty()) Set(name, std::filesystem::absolute(path));
}

// Refuses what is more likely the next option than a name.
std::string Operand(const option& flag) {
  const std::string value = optarg;
  if (value.empty() || value.starts_with("--")) Reject("--{} is \"{}\"; expected a name", flag.name, value);
  return value;
}

}  // namespace

int Run(int count, char** words) {
  constexpr option kOptions[] = {{"check", no_argument, nullptr, 'c'},
                                 {"soc", required_argument, nullptr, 's'},
                                 {"nan", no_argument, nullptr, 'n'},
                                 {"suppress", required_argument, nullptr, 'u'},
                                 {"json", required_argument, nullptr, 'j'},
                                 {"junit", required_argument, nullptr, 'x'},
                                 {"dump", required_argument, nullptr, 'd'},
                                 {"dump-only", required_argument, nullptr, 'o'},
                                 {"summary", no_argument, nullptr, 'm'},
                                 {"trace", required_argument, nullptr, 't'},
                                 {"backend", required_argument, nullptr, 'b'},
                                 {"help", no_argument, nullptr, 'h'},
                                 {}};
  const char* trace_source = "FOOTHILL_TRACE";
  ReportFiles files;
  bool names_a_tool = false;
  for (int answer = 0, which = 0; (answer = getopt_long(count, words, "+:h", kOptions, &which)) != -1;) {
    names_a_tool |= answer == 's' || answer == 'n';
    switch (answer) {
      case 'c':
        Set("FOOTHILL_CHECK", "1");
        break;
      case 's':
        ParseChip(optarg, "--soc");
        Set("FOOTHILL_SOC", optarg);
        break;
      case 'n':
        Set("FOOTHILL_NAN", "1");
        break;
      case 'u':
        SetPath("FOOTHILL_SUPPRESS", Operand(kOptions[which]));
        break;
      case 'j':
      case 'x':
        (answer == 'j' ? files.json : files.junit) = Operand(kOptions[which]);
        break;
      case 'd':
        SetPath("FOOTHILL_DUMP", Operand(kOptions[which]));
        break;
      case 'o':
        Set("FOOTHILL_DUMP_OPERATORS", Operand(kOptions[which]));
        break;
      case 'm':
        Set("FOOTHILL_SUMMARY", "1");
        break;
      case 't':
        Set("FOOTHILL_TRACE", Operand(kOptions[which]));
        unsetenv("FOOTHILL_TRACE_ORIGIN");
        trace_source = "--trace";
        break;
      case 'b':
        if (strcasecmp(optarg, "cpu") != 0 && strcasecmp(optarg, "cuda") != 0)
          Reject("--backend is \"{}\"; expected cpu or cuda", optarg);
        Set("FOOTHILL_BACKEND", optarg);
        break;
      case 'h':
        std::fputs(kHelp, stdout);
        return 0;
      default:
        RejectOption(answer, words);
    }
  }
  if (optind == count) Reject("run needs a program; see 'foothill run --help'");
  if (!(files.json + files.junit).empty() && !names_a_tool) Set("FOOTHILL_CHECK", "1");

  const Settings& settings = GetSettings();
  if (settings.dump_folder.empty() && !settings.dump_operators.empty()) Reject("--dump-only needs --dump");
  // Their faults show now, rather than as a bad setting in the program.
  const report::Suppressions suppressions(settings.suppressions_file);
  if (!settings.dump_folder.empty()) inspect::Dump(settings.dump_folder, settings.dump_operators);
  for (const auto& [name, value] : ToolkitVariables()) Set(name, value);
  NameMissingOperators();
  if (!settings.trace_file.empty() && !settings.trace_origin)
    StartTimeline(settings.trace_file, trace_source);
  SetPath("FOOTHILL_TRACE", settings.trace_file);
  SetPath("FOOTHILL_DUMP", settings.dump_folder);
  SetPath("FOOTHILL_SUPPRESS", settings.suppressions_file);
  if (!settings.check && !settings.Inspects() && !settings.chip) Become(words + optind);
  const int status = RunAndCollect(words + optind, files);
  if (WIFSIGNALED(status)) DieOf(WTERMSIG(status));
  return WEXITSTATUS(status);
}

}  // namespace foothill::cli
