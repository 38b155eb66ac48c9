// The file in which `foothill run` collects the reports of all its processes. A record is its fields, each
// followed by a zero byte.
#pragma once

#include <array>
#include <string>

namespace foothill::report {

struct Record {
  static constexpr size_t kFields = 7;

  std::array<std::string*, kFields> Fields() {
    return {&severity, &rule, &headline, &text, &program, &process, &shown_on};
  }
  std::string Bytes() {
    std::string bytes;
    for (const std::string* field : Fields()) bytes += *field + '\0';
    return bytes;
  }

  std::string severity;  // "error", "warning" or "note".
  std::string rule;
  std::string headline;
  std::string text;  // All that was printed.
  std::string program = {};
  std::string process = {};
  std::string shown_on = {};  // The process's StandardError().
};

// Tells one open file from another.
std::string StandardError();

}  // namespace foothill::report
