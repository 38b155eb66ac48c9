#pragma once

#include "runtime/backend.h"

namespace foothill::cpu {

// A queue that borrows a thread while it has work. Handing work to a sleeping thread and back costs more than
// many kernels do, so two kinds of caller run tasks themselves, if their stacks allow: one that submits a
// brief task to an idle queue, and one that would otherwise only wait for them.
std::unique_ptr<Queue> CreateQueue(HoldMemory hold);

// Whether a kernel or a copy that was queued is running.
bool AnyQueueIsComputing();

}  // namespace foothill::cpu
