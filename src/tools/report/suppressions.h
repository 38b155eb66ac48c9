// The findings that the user has asked not to see. docs/checker.md gives the file's format.
#pragma once

#include "tools/report/finding.h"

namespace foothill::report {

class Suppressions {
 public:
  // An empty path means none. Fails with 100000 if the file cannot be read, or has a bad line.
  explicit Suppressions(const std::string& path);

  // It looks up source lines, so one thread at a time.
  bool Cover(const Finding& finding) const;

 private:
  struct Entry {
    std::string rule;
    std::string place;
  };

  std::vector<Entry> entries_;
};

}  // namespace foothill::report
