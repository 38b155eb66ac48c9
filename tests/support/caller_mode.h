// The floating-point mode in which the tests call the library. Oracles always run in the default mode.
#pragma once

#include <cfenv>
#include <functional>
#include <vector>

namespace foothill::test {

struct CallerMode {
  int rounding = FE_TONEAREST;
  bool flush_to_zero = false;
};

inline const std::vector<CallerMode> kUnusualModes = {
    {FE_TONEAREST, true}, {FE_UPWARD, false}, {FE_DOWNWARD, true}, {FE_TOWARDZERO, false}};

// While one lives, every launch is made in its mode.
class ScopedCallerMode {
 public:
  explicit ScopedCallerMode(CallerMode mode);
  ~ScopedCallerMode();
  ScopedCallerMode(const ScopedCallerMode&) = delete;
  ScopedCallerMode& operator=(const ScopedCallerMode&) = delete;

 private:
  CallerMode previous_;
};

CallerMode CurrentCallerMode();

// Returns the call's result, and requires that it leave the mode as it found it.
int CallInCallerMode(const std::function<int()>& call);

}  // namespace foothill::test
