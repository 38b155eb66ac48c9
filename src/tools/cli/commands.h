// The subcommands of `foothill`. Each takes the words from its own name on, and returns an exit status.
#pragma once

#include <string>
#include <utility>
#include <vector>

#include "core/error.h"
#include "tools/cli/entry.h"

namespace foothill::cli {

int Env(int count, char** words);
int Info(int count, char** words);
int Run(int count, char** words);
int Scan(int count, char** words);

// The whole command, under another name. It takes the words after that.
int NpuSmi(int count, char** words);

// What set_env.sh would set. torch_npu takes operators from the prefix that these name, which must not be
// another toolkit.
using Variables = std::vector<std::pair<const char*, std::string>>;
Variables ToolkitVariables();

// Ends the command with a message and status 2, as any exception does.
template <class... Args>
[[noreturn]] void Reject(fmt::format_string<const Args&...> format, const Args&... args) {
  Fail<ErrorKind::kValue, Args...>(ACL_ERROR_INVALID_PARAM, format, args...);
}

// Rejects the word for which getopt_long has just returned '?' or ':'.
[[noreturn]] void RejectOption(int answer, char** words);

}  // namespace foothill::cli
