#include "tools/check/faults.h"

#include <ucontext.h>

#include <algorithm>
#include <cerrno>
#include <csignal>
#include <exception>
#include <utility>

namespace foothill::check {
namespace {

#if defined(__x86_64__)
constexpr bool kCanStep = true;

void SetStepping(ucontext_t& context, bool steps) {
  constexpr greg_t kTrapFlag = 0x100;
  greg_t& flags = context.uc_mcontext.gregs[REG_EFL];
  flags = steps ? flags | kTrapFlag : flags & ~kTrapFlag;
}
#else
constexpr bool kCanStep = false;  // Only a debugger can.

void SetStepping(ucontext_t& /*context*/, bool /*steps*/) {}
#endif

// The addresses whose pages are open for this thread's next instruction, which may touch a few.
struct Step {
  std::array<uintptr_t, 4> addresses;
  size_t count;
};

constinit FaultListener* listener = nullptr;
constinit struct sigaction earlier_for_fault = {};
constinit struct sigaction earlier_for_trap = {};
constinit thread_local Step step = {};

void PassOn(const struct sigaction& earlier, int number, siginfo_t* info, void* context) {
  if (earlier.sa_handler == SIG_DFL || earlier.sa_handler == SIG_IGN) {
    sigaction(number, &earlier, nullptr);
    // A fault comes again by itself, with its address.
    if (number != SIGSEGV || info->si_code <= 0) raise(number);
  } else if ((earlier.sa_flags & SA_SIGINFO) != 0) {
    earlier.sa_sigaction(number, info, context);
  } else {
    earlier.sa_handler(number);
  }
}

// The frame after the signal's own is at the faulting instruction, and not after a call as the others are.
report::CallStack InterruptedStack(const void* signal_return) {
  report::CallStack stack = report::CallStack::CaptureAfresh();
  auto* frame = std::ranges::find(stack.frames, reinterpret_cast<uintptr_t>(signal_return));
  if (stack.frames.end() - frame > 1) ++frame[1];
  return stack;
}

void OnFault(int number, siginfo_t* info, void* any_context) {
  const int saved_errno = errno;
  auto& context = *static_cast<ucontext_t*>(any_context);
  const auto address = reinterpret_cast<uintptr_t>(info->si_addr);
  const bool can_step =
      kCanStep && step.count < step.addresses.size() && sigismember(&context.uc_sigmask, SIGTRAP) == 0;
  auto next = FaultListener::Next::kCrash;
  try {
    if (info->si_code == SEGV_ACCERR)
      next = listener->Faulted(address, InterruptedStack(__builtin_return_address(0)), can_step);
  } catch (const std::exception&) {
    // There is no memory for a report.
  }
  errno = saved_errno;
  if (next == FaultListener::Next::kCrash) return PassOn(earlier_for_fault, number, info, any_context);
  if (next == FaultListener::Next::kRetry) return;
  step.addresses[step.count++] = address;
  SetStepping(context, true);
}

void OnTrap(int number, siginfo_t* info, void* context) {
  if (step.count == 0) return PassOn(earlier_for_trap, number, info, context);
  const int saved_errno = errno;
  SetStepping(*static_cast<ucontext_t*>(context), false);
  while (step.count > 0) listener->Stepped(step.addresses[--step.count]);
  errno = saved_errno;
}

void Handle(int number, void (*handler)(int, siginfo_t*, void*), struct sigaction& earlier) {
  struct sigaction action = {};
  action.sa_sigaction = handler;
  action.sa_flags = SA_SIGINFO | SA_ONSTACK;  // So that the program's handler of stack overflows still works.
  sigaction(number, &action, &earlier);
}

}  // namespace

void ListenForFaults(FaultListener& new_listener) {
  if (std::exchange(listener, &new_listener) != nullptr) return;
  Handle(SIGSEGV, OnFault, earlier_for_fault);
  Handle(SIGTRAP, OnTrap, earlier_for_trap);
}

bool HearsFaults() {
  struct sigaction for_fault = {};
  struct sigaction for_trap = {};
  sigset_t blocked;
  sigaction(SIGSEGV, nullptr, &for_fault);
  sigaction(SIGTRAP, nullptr, &for_trap);
  pthread_sigmask(SIG_BLOCK, nullptr, &blocked);
  return for_fault.sa_sigaction == OnFault && for_trap.sa_sigaction == OnTrap &&
         sigismember(&blocked, SIGSEGV) == 0;
}

}  // namespace foothill::check
