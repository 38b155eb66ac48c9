// What the operating system gives this process.
#pragma once

#include <cstdint>

namespace foothill::cpu {

// The processors that the affinity mask and the cgroup quota allow.
int UsableProcessors();

// Physical memory, or the cgroup's limit if that is lower.
uint64_t UsableMemory();

}  // namespace foothill::cpu
