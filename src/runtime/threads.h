// The library's own threads, and the stacks of the program's.
#pragma once

#include <cstdint>
#include <functional>

namespace foothill {

// Starts a detached thread that has an ample stack, and takes none of the program's signals. `name` has at
// most 15 characters.
void StartThread(const char* name, std::function<void()> body);

// Kernels keep their buffers on the stack, so they run only where this much of it is left.
inline constexpr uintptr_t kAmpleStack = 512 << 10;

// One thread's knowledge of its stack.
class StackBounds {
 public:
  // False on a stack that is not the thread's own, such as a coroutine's, whose size cannot be known.
  bool IsAmple() {
    if (top_ == 0) Learn();
    const auto here = reinterpret_cast<uintptr_t>(__builtin_frame_address(0));
    return lowest_ample_ < here && here < top_;
  }

 private:
  void Learn();

  uintptr_t lowest_ample_ = 0;
  uintptr_t top_ = 0;
};

bool StackIsAmple();

// Waits for a new thread to run it, and passes on what it throws.
void OnNewThread(const std::function<void()>& body);

template <class Body>
void OnAmpleStack(const Body& body) {
  StackIsAmple() ? body() : OnNewThread(body);
}

}  // namespace foothill
