// What the operating system gives this process.
#pragma once

#include <cstdint>
#include <functional>

namespace foothill::cpu {

// The processors that the affinity mask and the cgroup quota allow.
int UsableProcessors();

// Physical memory, or the cgroup's limit if that is lower.
uint64_t UsableMemory();

// Starts a detached thread that takes none of the program's signals. `name` has at most 15 characters.
void StartThread(const char* name, std::function<void()> body);

}  // namespace foothill::cpu
