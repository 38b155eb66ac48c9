// The FOOTHILL_* environment variables. docs/runtime.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/chip.h"

namespace foothill {

struct Settings {
  std::string backend = "cpu";
  std::string simd;  // Empty for the best one.
  int devices = 1;
  std::optional<int> threads;
  std::optional<uint64_t> memory_bytes;  // For each device.
  bool check = false;
  std::string check_status_file;  // Where `foothill run` learns that the checker found an error.
  std::string soc = "Foothill";   // The name that the program is told.
  std::optional<Chip> chip;       // Whose limits apply.
  std::string trace_file;         // Empty for no timeline.
};

// Read once. While any value is bad, every call throws an error that says which.
const Settings& GetSettings();

// For the Python extension, before its first call: of the settings, only FOOTHILL_THREADS and FOOTHILL_SIMD
// are read.
void UseOnlyKernelSettings();

// Whether the checker or the timeline will want each call's arguments in words.
inline bool DescribesCalls() {
  static const bool describes = GetSettings().check || !GetSettings().trace_file.empty();
  return describes;
}

// Whether failures go to stderr. It answers even when a setting is bad, so that this can be reported too.
bool LogsErrors() noexcept;

}  // namespace foothill
