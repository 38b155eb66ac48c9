#pragma once

#include "plan/plan.h"

namespace foothill::cpu::sort {

// After the kernel has run, for a frame that has a listener.
void WarnOfTies(const SortKernel& kernel, const Frame& frame);

}  // namespace foothill::cpu::sort
