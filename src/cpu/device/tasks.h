// Doing a queue's tasks, on whichever thread calls.
#pragma once

#include "runtime/backend.h"

namespace foothill::cpu {

// A fault names its operator.
void Perform(const Launch& launch);
void Perform(const Transfer& transfer);
void Perform(const Fill& fill);
void Perform(const HostCall& call);
void Perform(const WaitFor& wait);

// A rough guess of the task's time on one thread. Infinite if it may block.
double Nanoseconds(const Task& task);

}  // namespace foothill::cpu
