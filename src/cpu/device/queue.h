#pragma once

#include "runtime/backend.h"

namespace foothill::cpu {

// A queue with a thread of its own, started when it is first needed. Handing work to a sleeping thread and
// back costs more than many kernels do, so two kinds of caller run tasks themselves: one that submits a tiny
// task to an idle queue, and one that would otherwise only wait for them.
std::unique_ptr<Queue> CreateQueue();

}  // namespace foothill::cpu
