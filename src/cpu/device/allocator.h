// The memory of the CPU's devices.
#pragma once

#include <cstddef>

namespace foothill::cpu {

// Null if there is not enough. `alignment` is at most a page.
void* AllocateBlock(size_t bytes, size_t alignment, bool huge_pages);
void ReleaseBlock(void* memory, size_t bytes) noexcept;

}  // namespace foothill::cpu
