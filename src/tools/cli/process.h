// Runs another program so that whoever started this one cannot tell the difference.
#pragma once

namespace foothill::cli {

// Becomes the program. If it cannot, it says why and exits as a shell does: 127 if not found, or else 126.
[[noreturn]] void Become(char** program);

// Runs the program as a child, passes signals on to it, and returns its wait status.
int Supervise(char** program);

[[noreturn]] void DieOf(int signal_number);

}  // namespace foothill::cli
