// Each kind of task, in words.
#pragma once

#include "tools/trace/timeline.h"

namespace foothill::trace {

Label LabelOf(const Launch& launch);
Label LabelOf(const Transfer& transfer);
Label LabelOf(const Fill& fill);
Label LabelOf(const HostCall& call);
Label LabelOf(const WaitFor& wait);

}  // namespace foothill::trace
