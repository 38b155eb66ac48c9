#pragma once

#include <cfenv>
#include <cstdint>

namespace foothill {

// While it lives, this thread rounds to nearest, keeps subnormals and traps nothing, whatever the caller set.
// The caller's mode and exception flags come back afterwards.
class DefaultFloatMode {
 public:
  DefaultFloatMode(const DefaultFloatMode&) = delete;
  DefaultFloatMode& operator=(const DefaultFloatMode&) = delete;

#if defined(__x86_64__)
  // fegetenv and fesetenv would cost more than a small kernel does. A long double uses the x87 unit.
  DefaultFloatMode() {
    asm volatile("stmxcsr %0; fnstcw %1" : "=m"(sse_), "=m"(x87_));
    if ((sse_ & ~kSseFlags) != kDefaultSse) SetSse(kDefaultSse);
    if (x87_ != kDefaultX87) SetX87(kDefaultX87);
  }
  ~DefaultFloatMode() {
    SetSse(sse_);
    if (x87_ != kDefaultX87) {
      asm volatile("fnclex");  // A pending flag would trap once the caller's mask is back.
      SetX87(x87_);
    }
  }

 private:
  static constexpr uint32_t kSseFlags = 0x3f;
  static constexpr uint32_t kDefaultSse = 0x1f80;
  static constexpr uint16_t kDefaultX87 = 0x37f;

  static void SetSse(uint32_t mode) { asm volatile("ldmxcsr %0" : : "m"(mode) : "memory"); }
  static void SetX87(uint16_t mode) { asm volatile("fldcw %0" : : "m"(mode) : "memory"); }

  uint32_t sse_ = 0;
  uint16_t x87_ = 0;
#else
  DefaultFloatMode() {
    std::fegetenv(&saved_);
    std::fesetenv(FE_DFL_ENV);
  }
  ~DefaultFloatMode() { std::fesetenv(&saved_); }

 private:
  std::fenv_t saved_{};
#endif
};

}  // namespace foothill
