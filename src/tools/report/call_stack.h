// Where the program made a call.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace foothill::report {

struct CallStack {
  // Only keeps addresses, which is cheap beside looking them up.
  static CallStack Capture();
  // The same for a signal handler: slower, but with no lock.
  static CallStack CaptureAfresh();

  // The program's own innermost frames: "main.cpp:42 in Sample", or an address where there is no debug
  // information. One thread at a time.
  std::vector<std::string> Describe() const;

  // The file of each frame's code, and its source files and functions where those are known.
  std::vector<std::string> Places() const;

  bool operator<(const CallStack& other) const { return frames < other.frames; }

  std::array<uintptr_t, 20> frames = {};  // Return addresses, and then zeros.
};

}  // namespace foothill::report
