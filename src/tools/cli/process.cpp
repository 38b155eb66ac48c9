#include "tools/cli/process.h"

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>

#include "tools/cli/commands.h"

namespace foothill::cli {
namespace {

constinit std::atomic<pid_t> child = 0;

// All but those of job control, which must stop this process too, and those of its own faults.
sigset_t ForwardedSignals() {
  sigset_t signals;
  sigfillset(&signals);
  for (const int own :
       {SIGKILL, SIGSTOP, SIGTSTP, SIGTTIN, SIGTTOU, SIGCHLD, SIGSEGV, SIGBUS, SIGFPE, SIGILL})
    sigdelset(&signals, own);
  return signals;
}

void Forward(int number, siginfo_t* info, void* /*context*/) {
  const int saved = errno;
  // A terminal signals the whole group, the child included, but tells only a session's leader of a hang-up.
  const bool from_terminal = number == SIGINT || number == SIGQUIT || number == SIGWINCH ||
                             (number == SIGHUP && getsid(0) != getpid());
  const bool has_it = info->si_code == SI_KERNEL ? from_terminal : info->si_pid == child;
  if (child != 0 && !has_it) kill(child, number);
  errno = saved;
}

}  // namespace

void Become(char** program) {
  execvp(program[0], program);
  const int problem = errno;
  const bool unlisted = problem == ENOENT && std::strchr(program[0], '/') == nullptr;
  std::fprintf(stderr, "foothill: cannot run '%s': %s\n", program[0],
               unlisted ? "it is not on PATH; for a program in this folder, start its name with ./"
                        : std::strerror(problem));
  _exit(problem == ENOENT || problem == ENOTDIR ? 127 : 126);
}

int Supervise(char** program) {
  // Signals wait until there is a child to take them. The child gets the mask and actions that came to us.
  const sigset_t forwarded = ForwardedSignals();
  sigset_t inherited_mask;
  pthread_sigmask(SIG_BLOCK, &forwarded, &inherited_mask);
  const auto inherited_action = std::signal(SIGCHLD, SIG_DFL);
  const pid_t parent = getpid();
  const pid_t made = fork();
  if (made < 0) Reject("cannot start a process: {}", std::strerror(errno));
  if (made == 0) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);  // SIGKILL cannot be forwarded.
    if (getppid() != parent) raise(SIGKILL);
    std::signal(SIGCHLD, inherited_action);
    pthread_sigmask(SIG_SETMASK, &inherited_mask, nullptr);
    Become(program);
  }

  child = made;
  // The far end of a pipe must see the program close it.
  close(STDIN_FILENO);
  close(STDOUT_FILENO);
  struct sigaction action = {};
  action.sa_sigaction = Forward;
  action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (int number = 1; number < NSIG; ++number) {
    if (sigismember(&forwarded, number) == 1) sigaction(number, &action, nullptr);
  }
  pthread_sigmask(SIG_UNBLOCK, &forwarded, nullptr);

  // It is reaped only after the forwarding has stopped, since its number may then be reused.
  siginfo_t ended = {};
  while (waitid(P_PID, made, &ended, WEXITED | WNOWAIT) != 0 && errno == EINTR) continue;
  child = 0;
  int status = 0;
  if (waitpid(made, &status, 0) != made) Reject("cannot wait for '{}': {}", program[0], std::strerror(errno));
  return status;
}

void DieOf(int signal_number) {
  const rlimit no_core = {0, 0};  // It would replace the program's.
  setrlimit(RLIMIT_CORE, &no_core);
  std::signal(signal_number, SIG_DFL);
  sigset_t none;
  sigemptyset(&none);
  pthread_sigmask(SIG_SETMASK, &none, nullptr);
  raise(signal_number);
  _exit(128 + signal_number);  // A container's first process cannot kill itself.
}

}  // namespace foothill::cli
