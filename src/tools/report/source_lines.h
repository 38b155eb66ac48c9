#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace foothill::report {

struct SourceLine {
  std::string file;
  int line;
  std::string function;
};

// The line of an instruction in this process, and then the line of each call that it was inlined into. Empty
// if there is no debug information, or no libdw to read it. One thread at a time.
std::vector<SourceLine> FindSourceLines(uintptr_t address);

}  // namespace foothill::report
