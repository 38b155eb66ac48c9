// The FOOTHILL_* environment variables. docs/runtime.md describes them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace foothill {

struct Settings {
  std::string backend = "cpu";
  std::string simd;  // Empty for the best one.
  int devices = 1;
  std::optional<int> threads;
  std::optional<uint64_t> memory_bytes;  // For each device.
};

// Read once. While any value is bad, every call throws an error that says which.
const Settings& GetSettings();

// Whether failures go to stderr. It answers even when a setting is bad, so that this can be reported too.
bool LogsErrors() noexcept;

}  // namespace foothill
