// The library in the package's own toolkit, which a program in this process may be using too.
#pragma once

#include "tools/direct/direct_calls.h"

namespace foothill::python {

// Called once, as the module loads.
void LoadLibrary();

const DirectCalls& Library();

}  // namespace foothill::python
