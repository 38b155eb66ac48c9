#pragma once

// Before a loop, promises that no iteration reads what another writes. GCC then vectorises it with no test
// for overlap. Clang warns of that pragma.
#if defined(__clang__)
#define FOOTHILL_INDEPENDENT_ITERATIONS
#else
#define FOOTHILL_INDEPENDENT_ITERATIONS _Pragma("GCC ivdep")
#endif
