#pragma once

#include "tools/check/allocations.h"
#include "tools/check/handles.h"

namespace foothill::check {

// One warning for each place that made some of what is still live.
void ReportLeaks(const Handles& handles, const Allocations& allocations, report::Reporter& reporter);

}  // namespace foothill::check
