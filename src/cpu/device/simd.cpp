#include "cpu/device/simd.h"

#include <hwy/targets.h>

#include "core/error.h"

namespace foothill::cpu {
namespace {

struct Target {
  const char* name;
  int64_t bits;
};

// Best first.
constexpr Target kTargets[] = {
    {"avx512", HWY_AVX3},
    {"avx2", HWY_AVX2},
    {"sse4", HWY_SSE4},
    {"neon", HWY_NEON | HWY_NEON << 1},
    {"scalar", HWY_EMU128 | HWY_SCALAR},
};

bool IsUsable(const Target& target) { return (hwy::SupportedTargets() & HWY_TARGETS & target.bits) != 0; }

}  // namespace

void SelectSimdTarget(std::string_view name) {
  for (const Target& target : kTargets) {
    if (name != target.name) continue;
    if (!IsUsable(target)) {
      Fail(ACL_ERROR_FEATURE_UNSUPPORTED,
           "FOOTHILL_SIMD is \"{}\", which this processor or this build lacks; the best here is {}", name,
           SimdTargetName());
    }
    // Better targets have lower bits.
    hwy::DisableTargets((target.bits & -target.bits) - 1);
    hwy::GetChosenTarget().Update(hwy::SupportedTargets());
  }
}

const char* SimdTargetName() {
  for (const Target& target : kTargets) {
    if (IsUsable(target)) return target.name;
  }
  return "scalar";
}

}  // namespace foothill::cpu
