// Calling an operator from Python: both its phases, and its errors.
#pragma once

#include <unistd.h>

#include <exception>

#include "array.h"
#include "core/arena.h"
#include "library.h"

namespace foothill::python {

inline PyObject* ExceptionFor(int code, ErrorKind kind) {
  if (code == ACL_ERROR_RT_MEMORY_ALLOCATION) return PyExc_MemoryError;
  if (code == ACL_ERROR_RT_INTERNAL_ERROR) return PyExc_RuntimeError;
  return kind == ErrorKind::kType    ? PyExc_TypeError
         : kind == ErrorKind::kIndex ? PyExc_IndexError
                                     : PyExc_ValueError;
}

// Before 3.14, Python ends a daemon thread that wants the GIL at exit by unwinding its stack, which would
// drop references without the GIL. Such a thread waits for the end here instead, as it does from 3.14 on.
template <class Body>
void WithoutGil(const Body& body) {
  static_assert(noexcept(body()));
  PyThreadState* state = PyEval_SaveThread();
  body();
  try {
    PyEval_RestoreThread(state);
  } catch (...) {
    while (true) pause();
  }
}

template <class PhaseOne, class... Arguments>
Prepared Prepare(PhaseOne phase_one, Arguments... arguments) {
  const auto call = [&](uint64_t* workspace_size, aclOpExecutor** executor) {
    return phase_one(arguments..., workspace_size, executor);
  };
  return Library().Prepare(std::cref(call));
}

inline void Run(const Prepared& call) {
  alignas(Arena::kAlignment) std::byte on_stack[4 * kSmallBytes];
  Memory on_heap = call.workspace_size > sizeof(on_stack) ? Allocate(call.workspace_size) : nullptr;
  std::byte* workspace = on_heap != nullptr ? static_cast<std::byte*>(on_heap.get()) : on_stack;
  std::exception_ptr failure;
  WithoutGil([&]() noexcept {
    try {
      Library().Run(call, workspace);
    } catch (const std::exception&) {
      failure = std::current_exception();
    }
    on_heap.reset();
  });
  if (failure) std::rethrow_exception(failure);
}

// Runs the operator whose first phase this is.
template <class PhaseOne, class... Arguments>
void Call(PhaseOne phase_one, Arguments... arguments) {
  Run(Prepare(phase_one, arguments...));
}

// Converts to the destination's type.
inline void Copy(const aclTensor* source, aclTensor* destination) {
  Call(Library().cast, source, static_cast<aclDataType>(destination->view.dtype), destination);
}

}  // namespace foothill::python
