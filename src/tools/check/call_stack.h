// Where the program made a call.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace foothill::check {

struct CallStack {
  // Only keeps addresses, which is cheap beside looking them up.
  static CallStack Capture();

  // The program's own innermost frames: "main.cpp:42 in Sample", or an address where there is no debug
  // information. One thread at a time.
  std::vector<std::string> Describe() const;

  bool operator<(const CallStack& other) const { return frames < other.frames; }

  std::array<uintptr_t, 20> frames = {};  // Return addresses, and then zeros.
};

}  // namespace foothill::check
