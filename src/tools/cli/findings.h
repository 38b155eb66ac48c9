// The reports of all the processes that `foothill run` has started.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "tools/report/record.h"

namespace foothill::cli {

using Records = std::vector<report::Record>;

// An empty file of our own, to which each of them adds.
class FindingsFile {
 public:
  FindingsFile();
  ~FindingsFile();
  FindingsFile(const FindingsFile&) = delete;
  FindingsFile& operator=(const FindingsFile&) = delete;

  const std::string& path() const { return path_; }

  // If the file has gone or is damaged, the run cannot be called clean, so there is an error that says so.
  Records Read() const;

 private:
  std::string path_;
};

size_t Count(const Records& records, std::string_view severity);

// Prints those that went elsewhere than the command's own stderr, such as to a test runner that hid them.
void PrintUnseen(Records& records);

// For a command that is itself being checked.
void AppendTo(const std::string& path, Records records);

std::string AsJson(const Records& records);
std::string AsJUnit(const Records& records);

}  // namespace foothill::cli
