// Catches the program's own touches of memory that is closed to it.
#pragma once

#include "tools/report/call_stack.h"

namespace foothill::check {

class FaultListener {
 public:
  enum class Next {
    kCrash,  // The signal goes to whoever had it before.
    kRetry,  // The page has been opened.
    kStep,   // The same, but only for this instruction: Stepped follows.
  };

  virtual ~FaultListener() = default;

  // These run in a signal handler, on the thread that touched the address.
  virtual Next Faulted(uintptr_t address, const report::CallStack& stack, bool can_step) = 0;
  virtual void Stepped(uintptr_t address) = 0;
};

// Once for the process.
void ListenForFaults(FaultListener& listener);

// False if the program has since installed a handler of its own, or this thread blocks the signal.
bool HearsFaults();

}  // namespace foothill::check
