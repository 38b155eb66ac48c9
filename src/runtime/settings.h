// The environment variables. docs/runtime.md describes them.
#pragma once

#include <algorithm>
#include <cstdint>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "core/chip.h"
#include "runtime/direct_call.h"

namespace foothill {

inline constexpr int kMostDevices = 1024;

// The only ones that a direct call follows too.
struct KernelSettings {
  std::string simd;  // Empty for the best one.
  std::optional<int> threads;
};

struct Settings {
  // Of a machine's devices, those that the program sees, in the order of its own numbers for them.
  std::vector<int> VisibleAmong(int count) const {
    std::vector<int> all(count);
    std::iota(all.begin(), all.end(), 0);
    if (!visible_devices) return all;
    const auto exists = [&](int device) { return 0 <= device && device < count; };
    return {visible_devices->begin(), std::ranges::find_if_not(*visible_devices, exists)};
  }

  // Whether a tool looks at what operators read and write, or times them.
  bool Inspects() const { return finds_nan || summarises || !dump_folder.empty(); }

  std::string backend = "cpu";
  std::optional<int> devices;  // On the CPU.
  std::optional<std::vector<int>> visible_devices;
  std::optional<uint64_t> memory_bytes;  // For each device.
  bool check = false;
  bool finds_nan = false;
  bool summarises = false;
  std::string dump_folder;     // Empty for no dump.
  std::string dump_operators;  // Names with commas between, or empty for all.
  std::string suppressions_file;
  std::string findings_file;        // Where `foothill run` collects the reports of all its processes.
  std::string soc = kDefaultModel;  // The name that the program is told.
  std::optional<Chip> chip;         // Whose limits apply.
  std::string trace_file;           // Empty for no timeline.
  // If `foothill run` has started that file for all its processes: when, in nanoseconds of the steady clock.
  std::optional<int64_t> trace_origin;
};

// Read once. While any value is bad, every call throws an error that says which.
const Settings& GetSettings();
const KernelSettings& GetKernelSettings();

// Whether a tool will want each call's arguments in words.
inline bool DescribesCalls() {
  return OnceUnlessDirect(
      [] { return GetSettings().check || GetSettings().Inspects() || !GetSettings().trace_file.empty(); });
}

// Whether failures go to stderr. It answers even when a setting is bad, so that this can be reported too.
bool LogsErrors() noexcept;

// `foothill run` sets it, to have the operators that a program finds missing named on stderr.
inline constexpr const char* kNamingVariable = "FOOTHILL_NAME_MISSING_OPERATORS";
bool NamesMissingOperators() noexcept;

}  // namespace foothill
