// Checks the values of an INT32 or INT64 tensor that index `axis` of another, whose size there is `limit`.
#pragma once

#include "plan/plan.h"

namespace foothill::cpu {

// Throws the data fault for the first bad value in row-major order.
[[noreturn]] void ReportBadIndex(const View& index, const Frame& frame, int axis, int64_t limit);

// Does that if there is one. `index` is not empty.
void CheckIndices(const View& index, const Frame& frame, int axis, int64_t limit);

}  // namespace foothill::cpu
