#include <getopt.h>

#include <cstdio>
#include <string_view>

#include "tools/cli/commands.h"
#include "version.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"(Usage: foothill COMMAND [OPTION...]

Runs programs written for an Ascend NPU on a CPU or an NVIDIA GPU.

Commands:
  env     Print the shell commands that set Foothill up for building and running programs
  info    Show the version, back ends and devices, or an operator's arguments
  run     Run a program, with the checker, a chip's limits or a timeline if asked
  scan    List the names that a source tree or a binary uses, and that Foothill lacks

Options:
  -h, --help    Show this text; after a command, that command's
  --version     Show the version
)";

int Dispatch(int count, char** words) {
  if (count == 0) {
    std::fputs(kHelp, stderr);
    return kFailure;
  }
  const std::string_view command = words[0];
  opterr = 0;
  if (command == "env") return Env(count, words);
  if (command == "info") return Info(count, words);
  if (command == "run") return Run(count, words);
  if (command == "scan") return Scan(count, words);
  if (command == "--version") {
    fmt::print("foothill {}\n", kVersion);
  } else if (command == "--help" || command == "-h" || command == "help") {
    std::fputs(kHelp, stdout);
  } else {
    Reject("there is no {} '{}'; see 'foothill --help'", command.starts_with('-') ? "option" : "command",
           command);
  }
  return 0;
}

}  // namespace

void RejectOption(int answer, char** words) {
  const std::string_view word = words[optind - 1];
  if (answer == ':') Reject("{} needs a value; see 'foothill {} --help'", word, words[0]);
  const bool is_long = word.starts_with("--") && (optopt == 0 || word.find('=') != std::string_view::npos);
  Reject("there is no option '{}'; see 'foothill {} --help'",
         is_long ? std::string(word) : std::string{'-', static_cast<char>(optopt)}, words[0]);
}

}  // namespace foothill::cli

int aclFoothillMain(int argc, char** argv) {
  try {
    const bool is_npu_smi = std::filesystem::path(argv[0]).filename() == "npu-smi";
    const int status = (is_npu_smi ? foothill::cli::NpuSmi : foothill::cli::Dispatch)(argc - 1, argv + 1);
    if (std::fflush(stdout) != 0 && status == 0) foothill::cli::Reject("cannot write to standard output");
    return status;
  } catch (const std::exception& failure) {
    std::fprintf(stderr, "foothill: %s\n", failure.what());
    return foothill::cli::kFailure;
  }
}
