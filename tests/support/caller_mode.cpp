#include "support/caller_mode.h"

#include <cstdint>
#include <utility>

#if defined(__x86_64__)
#include <xmmintrin.h>
#endif

#include "support/text.h"

namespace foothill::test {
namespace {

#if defined(__x86_64__)
constexpr uint64_t kFlushBits = 0x8040;               // MXCSR's flush-to-zero and denormals-are-zero.
uint64_t Control() { return _mm_getcsr() & ~0x3fU; }  // Less the sticky exception flags.
void SetControl(uint64_t bits) { _mm_setcsr(bits); }
#elif defined(__aarch64__)
constexpr uint64_t kFlushBits = 1 << 24 | 1 << 19;  // FPCR's FZ and FZ16.
uint64_t Control() {
  uint64_t bits = 0;
  asm volatile("mrs %0, fpcr" : "=r"(bits));
  return bits;
}
void SetControl(uint64_t bits) { asm volatile("msr fpcr, %0" : : "r"(bits)); }
#else
#error "Add this processor's flush-to-zero control"
#endif

CallerMode current;

}  // namespace

ScopedCallerMode::ScopedCallerMode(CallerMode mode) : previous_(std::exchange(current, mode)) {}
ScopedCallerMode::~ScopedCallerMode() { current = previous_; }

CallerMode CurrentCallerMode() { return current; }

int CallInCallerMode(const std::function<int()>& call) {
  const uint64_t normal = Control();
  std::fesetround(current.rounding);
  if (current.flush_to_zero) SetControl(Control() | kFlushBits);
  const uint64_t before = Control();
  const int result = call();
  const bool kept = Control() == before && std::fegetround() == current.rounding;
  std::fesetround(FE_TONEAREST);
  SetControl(normal);
  Require(kept, "the call changed the caller's floating-point mode");
  return result;
}

}  // namespace foothill::test
