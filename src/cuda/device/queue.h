#pragma once

#include "runtime/backend.h"

namespace foothill::cuda {

// A non-blocking CUDA stream.
std::unique_ptr<Queue> CreateQueue(int device, HoldMemory hold);

// Whether no queue, on any device, has unfinished work.
bool AllQueuesIdle();

}  // namespace foothill::cuda
