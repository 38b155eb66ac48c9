#include <getopt.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>

#include "runtime/settings.h"
#include "tools/cli/commands.h"
#include "tools/cli/process.h"
#include "tools/trace/file.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: foothill run [OPTION...] [--] PROGRAM [ARGUMENT...]

Runs a program against this Foothill. Its arguments, streams, signals and exit status pass through.

Options, each with the variable that it sets:
  --check           Report races, missing synchronizes and bad addresses (FOOTHILL_CHECK=1)
  --soc NAME        Accept only what this chip does (FOOTHILL_SOC): Ascend310B, Ascend310P,
                    Ascend910, Ascend910B, Ascend910_93 or Ascend950, or a model such as Ascend910B3
  --trace FILE      Write a timeline as Chrome trace JSON, for Perfetto (FOOTHILL_TRACE)
  --backend NAME    Run on cpu or cuda (FOOTHILL_BACKEND). The checker needs cpu
  -h, --help        Show this text

Exit status: the program's, or
  1      if the program gave 0, but the checker found an error in it or in a process that it started
  2      for a bad option or setting
  126    if the program cannot be run
  127    if it is not found

Example:
  foothill run --check --soc Ascend910B -- ./my_test --verbose
)";

constexpr const char* kStatusVariable = "FOOTHILL_CHECK_STATUS_FILE";

std::string Variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

void Set(const char* name, const std::string& value) {
  if (setenv(name, value.c_str(), 1) != 0) Reject("cannot set {}: {}", name, std::strerror(errno));
}

// An empty file of our own. The checker adds a byte to it when it finds an error, in whichever process.
class StatusFile {
 public:
  StatusFile() {
    const std::string folder = Variable("TMPDIR");
    path_ = std::filesystem::absolute(folder.empty() ? "/tmp" : folder) / "foothill-check-XXXXXX";
    const int descriptor = mkstemp(path_.data());
    if (descriptor < 0) Reject("cannot make the temporary file {}: {}", path_, std::strerror(errno));
    close(descriptor);
  }
  ~StatusFile() { unlink(path_.c_str()); }
  StatusFile(const StatusFile&) = delete;
  StatusFile& operator=(const StatusFile&) = delete;

  const std::string& path() const { return path_; }

  // If the file has gone, the run cannot be called clean.
  bool IsClean() const {
    std::error_code problem;
    const uintmax_t size = std::filesystem::file_size(path_, problem);
    if (problem)
      fmt::print(stderr, "foothill: the checker's verdict is lost: {}: {}\n", path_, problem.message());
    return size == 0;
  }

 private:
  std::string path_;
};

// Returns a wait status.
int RunChecked(char** program) {
  const std::string outer = Variable(kStatusVariable);
  const StatusFile file;
  Set(kStatusVariable, file.path());
  const int status = Supervise(program);
  if (file.IsClean()) return status;
  if (!outer.empty()) std::ofstream(outer, std::ios::app) << 'E';  // This command is itself being checked.
  return status == 0 ? W_EXITCODE(1, 0) : status;
}

void PutLibrariesFirst() {
  const std::string folder = LibraryFolder();
  if (!std::filesystem::exists(folder + "/libascendcl.so"))
    Reject("Foothill's libraries are not in {}; keep bin and lib64 side by side", folder);
  if (folder.find_first_of(":;") != std::string::npos)
    Reject("LD_LIBRARY_PATH cannot hold {}, which has a colon or a semicolon; move the prefix", folder);
  const std::string rest = Variable("LD_LIBRARY_PATH");
  Set("LD_LIBRARY_PATH", rest.empty() ? folder : folder + ":" + rest);
}

// As set_env.sh does. torch_npu takes operators from the prefix that these name, which must not be another
// toolkit.
void NamePrefix() {
  const std::filesystem::path prefix = std::filesystem::path(LibraryFolder()).parent_path();
  Set("ASCEND_HOME_PATH", prefix);
  Set("ASCEND_TOOLKIT_HOME", prefix);
  Set("ASCEND_OPP_PATH", prefix / "opp");
  Set("ACL_OP_INIT_MODE", "2");
}

// torch_npu logs a missing operator as a warning, which by default it leaves out.
void NameMissingOperators() {
  Set(kNamingVariable, "1");
  if (Variable("ASCEND_GLOBAL_LOG_LEVEL").empty()) Set("ASCEND_GLOBAL_LOG_LEVEL", "2");
}

// A bad path shows at once, and a program that never calls Foothill does not leave an older run's timeline.
void StartTimeline(const std::string& path, const char* source) {
  const trace::File empty(path, source);
  Set("FOOTHILL_TRACE", std::filesystem::absolute(path));  // The program may change its folder.
}

}  // namespace

int Run(int count, char** words) {
  constexpr option kOptions[] = {
      {"check", no_argument, nullptr, 'c'},       {"soc", required_argument, nullptr, 's'},
      {"trace", required_argument, nullptr, 't'}, {"backend", required_argument, nullptr, 'b'},
      {"help", no_argument, nullptr, 'h'},        {}};
  const char* trace_source = "FOOTHILL_TRACE";
  for (int answer = 0; (answer = getopt_long(count, words, "+:h", kOptions, nullptr)) != -1;) {
    const std::string value = optarg != nullptr ? optarg : "";
    switch (answer) {
      case 'c':
        Set("FOOTHILL_CHECK", "1");
        break;
      case 's':
        ParseChip(value, "--soc");
        Set("FOOTHILL_SOC", value);
        break;
      case 't':
        if (value.empty() || value.starts_with("--"))
          Reject("--trace is \"{}\"; expected a file's name", value);
        Set("FOOTHILL_TRACE", value);
        trace_source = "--trace";
        break;
      case 'b':
        if (strcasecmp(value.c_str(), "cpu") != 0 && strcasecmp(value.c_str(), "cuda") != 0)
          Reject("--backend is \"{}\"; expected cpu or cuda", value);
        Set("FOOTHILL_BACKEND", value);
        break;
      case 'h':
        std::fputs(kHelp, stdout);
        return 0;
      default:
        RejectOption(answer, words);
    }
  }
  if (optind == count) Reject("run needs a program; see 'foothill run --help'");

  const Settings& settings = GetSettings();
  PutLibrariesFirst();
  NamePrefix();
  NameMissingOperators();
  if (!settings.trace_file.empty()) StartTimeline(settings.trace_file, trace_source);
  if (!settings.check) Become(words + optind);
  const int status = RunChecked(words + optind);
  if (WIFSIGNALED(status)) DieOf(WTERMSIG(status));
  return WEXITSTATUS(status);
}

}  // namespace foothill::cli
