// Where the runtime meets the timeline. Without FOOTHILL_TRACE these do nothing, and give back what they get.
#pragma once

#include <memory>
#include <string>

#include "runtime/backend.h"

namespace foothill::trace {

// Opens the file, or fails with 100000. The result records the copies that use no stream.
std::unique_ptr<Backend> Traced(std::unique_ptr<Backend> backend);

// The result records its tasks, on a track with this number and name.
std::unique_ptr<Queue> Traced(std::unique_ptr<Queue> queue, uint64_t number, const std::string& name);

// `device` may be kHost.
void NoteMemoryUse(int device, uint64_t bytes) noexcept;

}  // namespace foothill::trace
