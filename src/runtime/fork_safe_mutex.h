#pragma once

#include "runtime/futex.h"

namespace foothill {

// A mutex that fork() waits for, so that the child finds what it guards whole and unlocked.
// Hold it briefly, and never while waiting for something other than a lock or its own condition.
class ForkSafeMutex {
 public:
  // Runs in the child, with the mutex held, to forget the threads that did not come along.
  using AfterFork = void (*)(void* owner);

  explicit ForkSafeMutex(AfterFork after_fork = nullptr, void* owner = nullptr);
  ~ForkSafeMutex();
  ForkSafeMutex(const ForkSafeMutex&) = delete;
  ForkSafeMutex& operator=(const ForkSafeMutex&) = delete;

  [[nodiscard]] foothill::Lock Lock() { return foothill::Lock(mutex_); }

  // It may give up, since exit may have been called by a signal handler that interrupted the holder.
  [[nodiscard]] foothill::Lock LockAtExit();

 private:
  static const bool kHooked;

  static void LockAll();
  static void UnlockAll();
  static void ResumeInChild();

  Mutex mutex_;
  AfterFork after_fork_;
  void* owner_;
  ForkSafeMutex* previous_ = nullptr;
  ForkSafeMutex* next_ = nullptr;
};

}  // namespace foothill
