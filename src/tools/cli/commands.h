// The subcommands of `foothill`. Each takes the words from its own name on, and returns an exit status.
#pragma once

#include <filesystem>

#include "core/error.h"

namespace foothill::cli {

int Info(int count, char** words);
int Run(int count, char** words);
int Scan(int count, char** words);

// The whole command, under another name. It takes the words after that.
int NpuSmi(int count, char** words);

// The lib64 of the prefix that holds this program, wherever that has been moved.
std::filesystem::path LibraryFolder();

// Ends the command with a message and status 2, as any exception does.
template <class... Args>
[[noreturn]] void Reject(fmt::format_string<const Args&...> format, const Args&... args) {
  Fail<ErrorKind::kValue, Args...>(ACL_ERROR_INVALID_PARAM, format, args...);
}

// Rejects the word for which getopt_long has just returned '?' or ':'.
[[noreturn]] void RejectOption(int answer, char** words);

}  // namespace foothill::cli
