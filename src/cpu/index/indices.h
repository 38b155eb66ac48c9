// Checks the values of an INT32 or INT64 tensor that index another.
#pragma once

#include "kernels/index/indices.h"
#include "plan/plan.h"

namespace foothill::cpu {

// Throws the data fault for the first bad value in row-major order.
[[noreturn]] void ReportBadIndex(const View& index, const Frame& frame, IndexRange range);

// Does that if there is one. `index` is not empty.
void CheckIndices(const View& index, const Frame& frame, IndexRange range);

bool AreInRange(const View& index, const Frame& frame, IndexRange range);

}  // namespace foothill::cpu
