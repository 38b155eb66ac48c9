// Joins the checker's rules to the runtime.
#pragma once

#include "runtime/observer.h"

namespace foothill::check {

// It lives until the process ends, and then prints its summary.
Observer* StartChecker();

}  // namespace foothill::check
