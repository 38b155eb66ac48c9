#include "runtime/threads.h"

#include <pthread.h>

#include <algorithm>
#include <csignal>
#include <exception>
#include <memory>
#include <system_error>

#include "core/error.h"

namespace foothill {
namespace {

struct Start {
  const char* name;
  std::function<void()> body;
};

void* RunThread(void* argument) {
  const std::unique_ptr<Start> start(static_cast<Start*>(argument));
  pthread_setname_np(pthread_self(), start->name);
  start->body();
  return nullptr;
}

pthread_t CreateThread(const char* name, std::function<void()> body) {
  auto start = std::make_unique<Start>(Start{name, std::move(body)});

  // The default size follows `ulimit -s`, which may be small.
  pthread_attr_t attributes;
  size_t bytes = 0;
  pthread_attr_init(&attributes);
  pthread_attr_getstacksize(&attributes, &bytes);
  pthread_attr_setstacksize(&attributes, std::max<size_t>(bytes, 4 * kAmpleStack));

  // A thread inherits its creator's mask. Faults stay open, so that the program's crash handlers see them.
  sigset_t blocked;
  sigset_t saved;
  sigfillset(&blocked);
  for (const int open : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGSYS, SIGPROF})
    sigdelset(&blocked, open);
  pthread_sigmask(SIG_BLOCK, &blocked, &saved);
  pthread_t thread = {};
  const int problem = pthread_create(&thread, &attributes, RunThread, start.get());
  pthread_sigmask(SIG_SETMASK, &saved, nullptr);
  pthread_attr_destroy(&attributes);

  if (problem != 0)
    Fail(ACL_ERROR_RT_MEMORY_ALLOCATION, "cannot start a thread: {}",
         std::generic_category().message(problem));
  static_cast<void>(start.release());
  return thread;
}

}  // namespace

void StartThread(const char* name, std::function<void()> body) {
  pthread_detach(CreateThread(name, std::move(body)));
}

void StackBounds::Learn() {
  pthread_attr_t attributes;
  void* bottom = nullptr;
  size_t bytes = 0;
  if (pthread_getattr_np(pthread_self(), &attributes) == 0) {
    pthread_attr_getstack(&attributes, &bottom, &bytes);
    pthread_attr_destroy(&attributes);
  }
  lowest_ample_ = reinterpret_cast<uintptr_t>(bottom) + kAmpleStack;
  top_ = std::max<uintptr_t>(reinterpret_cast<uintptr_t>(bottom) + bytes, 1);
}

bool StackIsAmple() {
  static constinit thread_local StackBounds bounds;
  return bounds.IsAmple();
}

void OnNewThread(const std::function<void()>& body) {
  std::exception_ptr failure;
  const auto run = [&] {
    try {
      body();
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
  };
  pthread_join(CreateThread("foothill-helper", run), nullptr);
  if (failure) std::rethrow_exception(failure);
}

}  // namespace foothill
