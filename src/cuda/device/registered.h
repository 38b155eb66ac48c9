// The program's own memory that it has asked to have page-locked. CUDA refuses a copy that runs over an end
// of such a range, so those ends are remembered.
#pragma once

#include <cstddef>

namespace foothill::cuda {

// The device is current.
void RegisterMemory(void* memory, size_t bytes);
void UnregisterMemory(void* memory);

// How many of these bytes come before the next end of a range.
size_t BytesBeforeAnEnd(const void* first, size_t bytes);

}  // namespace foothill::cuda
