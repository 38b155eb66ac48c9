#include <paths.h>

#include <cstdio>
#include <cstdlib>

#include "tools/cli/commands.h"

namespace foothill::cli {
namespace {

constexpr const char* kHelp = R"help(Usage: eval "$(foothill env)"

Prints the shell commands that set up this Foothill for building and running programs, as its set_env.sh does.
)help";

// The list of folders in a variable, with this one first.
std::pair<const char*, std::string> PutFirst(const char* name, const std::string& folder,
                                             const char* unset = "") {
  const char* value = std::getenv(name);
  const std::string rest = value != nullptr ? value : unset;
  if ((rest + ":").starts_with(folder + ":")) return {name, rest};
  return {name, rest.empty() ? folder : folder + ":" + rest};
}

std::string ShellWord(std::string_view text) {
  std::string word = "'";
  for (const char letter : text) word += letter == '\'' ? "'\\''" : std::string(1, letter);
  return word + "'";
}

}  // namespace

Variables ToolkitVariables() {
  const std::filesystem::path libraries = LibraryFolder();
  const std::filesystem::path prefix = libraries.parent_path();
  if (libraries.native().find_first_of(":;") != std::string::npos)
    Reject("LD_LIBRARY_PATH cannot hold {}, which has a colon or a semicolon; move the prefix",
           libraries.native());
  return {{"ASCEND_HOME_PATH", prefix},
          {"ASCEND_TOOLKIT_HOME", prefix},
          {"ASCEND_OPP_PATH", prefix / "opp"},
          {"ACL_OP_INIT_MODE", "2"},
          PutFirst("PATH", prefix / "bin", _PATH_DEFPATH),
          PutFirst("LD_LIBRARY_PATH", libraries),
          PutFirst("PKG_CONFIG_PATH", libraries / "pkgconfig"),
          PutFirst("CMAKE_PREFIX_PATH", prefix)};
}

int Env(int count, char** words) {
  const std::string_view word = count > 1 ? words[1] : "";
  if (word == "-h" || word == "--help") {
    std::fputs(kHelp, stdout);
  } else if (count > 1) {
    Reject("env takes no arguments, but was given '{}'; see 'foothill env --help'", word);
  } else {
    for (const auto& [name, value] : ToolkitVariables()) fmt::print("export {}={}\n", name, ShellWord(value));
  }
  return 0;
}

}  // namespace foothill::cli
