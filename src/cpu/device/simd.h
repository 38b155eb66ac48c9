// Chooses the SIMD targets that are compiled. Include it before any Highway header.
#pragma once

// Each target costs build time, so there is one for each vector width, and Highway's portable fallback.
// The bit above NEON's is its variant without AES, in the Highway versions that have one.
#define FOOTHILL_HWY_ALWAYS (HWY_AVX2 | HWY_NEON | HWY_NEON << 1 | HWY_EMU128 | HWY_SCALAR)
#if defined(FOOTHILL_ONE_SIMD_TARGET)
#define HWY_DISABLED_TARGETS (~FOOTHILL_HWY_ALWAYS)
#else
#define HWY_DISABLED_TARGETS (~(FOOTHILL_HWY_ALWAYS | HWY_AVX3 | HWY_SSE4))
#endif

// Every 64-bit Arm has NEON, so this turns Highway's run-time dispatch off there. Its target attribute would
// add only AES, and would stop GCC from inlining a vector's constructor into that of a Complex.
#if defined(__aarch64__)
#define TOOLCHAIN_MISS_SYS_AUXV_H
#endif

#include <string_view>

namespace foothill::cpu {

// Holds dispatch to the named target, or leaves it the best one if the name is empty.
void SelectSimdTarget(std::string_view name);

// The target that kernels run on, as FOOTHILL_SIMD spells it.
const char* SimdTargetName();

}  // namespace foothill::cpu
