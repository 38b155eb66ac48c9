// Calling an operator from Python: its scalars, both its phases, and its errors.
#pragma once

#include <unistd.h>

#include <exception>
#include <string_view>

#include "array.h"
#include "core/arena.h"
#include "cpu/tasks.h"
#include "runtime/boundary.h"
#include "runtime/executor.h"

namespace foothill::python {

// The C API has one code for every refusal, so the message decides: see RequireType and Axis.
inline PyObject* ExceptionFor(int code, std::string_view message) {
  const auto says = [&](std::string_view words) { return message.find(words) != std::string_view::npos; };
  if (code == ACL_ERROR_RT_MEMORY_ALLOCATION) return PyExc_MemoryError;
  if (code == ACL_ERROR_RT_INTERNAL_ERROR) return PyExc_RuntimeError;
  if (code == kDataFault) return says(": index") ? PyExc_IndexError : PyExc_ValueError;
  if (says(" has type ")) return PyExc_TypeError;
  return says(": dim is ") ? PyExc_IndexError : PyExc_ValueError;
}

inline void Check(int code) {
  if (code == ACL_SUCCESS) return;
  const char* message = TakeRecentMessage();
  Raise(ExceptionFor(code, message), "{}", message);
}

inline nb::object AsPythonInteger(nb::handle number, const char* name) {
  if (PyIndex_Check(number.ptr()) == 0)
    Raise(PyExc_TypeError, "{} is a {}; expected an integer", name, Py_TYPE(number.ptr())->tp_name);
  PyObject* integer = PyNumber_Index(number.ptr());
  if (integer == nullptr) nb::raise_python_error();
  return nb::steal(integer);
}

// INT64, or UINT64 if it needs to be.
inline Scalar IntegerScalar(nb::handle number, const char* name) {
  const nb::object integer = AsPythonInteger(number, name);
  if (int64_t value = 0; nb::try_cast(integer, value)) return Scalar::Of(DType::kInt64, value);
  if (uint64_t value = 0; nb::try_cast(integer, value)) return Scalar::Of(DType::kUint64, value);
  Raise(PyExc_ValueError, "{} does not fit in 64 bits", name);
}

inline int64_t ToDim(nb::handle number) {
  int64_t dim = 0;
  if (!nb::try_cast(AsPythonInteger(number, "dim"), dim))
    Raise(PyExc_IndexError, "dim does not fit in 64 bits");
  return dim;
}

// A Python number, or anything whose item() is one.
inline aclScalar ToScalar(nb::handle number, const char* name) {
  const bool is_plain = PyFloat_Check(number.ptr()) || PyLong_Check(number.ptr());
  const nb::object item =
      !is_plain && nb::hasattr(number, "item") ? number.attr("item")() : nb::borrow(number);
  PyObject* value = item.ptr();
  if (PyFloat_Check(value)) return {Scalar::Of(DType::kDouble, PyFloat_AsDouble(value))};
  if (PyBool_Check(value)) return {Scalar::Of(DType::kBool, value == Py_True)};
  if (PyLong_Check(value)) return {IntegerScalar(value, name)};
  if (PyComplex_Check(value)) return {Scalar::Of(DType::kComplex128, PyComplex_AsCComplex(value))};
  Raise(PyExc_TypeError, "{} is a {}; expected a number", name, Py_TYPE(value)->tp_name);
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

// Phase two, on this thread, with no context or stream.
inline void RunNow(const aclOpExecutor* handle, uint64_t workspace_size) {
  const std::shared_ptr<Executor> executor = FindExecutor(handle);
  DestroyExecutor(handle);
  Launch launch;
  launch.plan = {executor, &executor->plan};
  launch.frame.buffers = executor->planned;
  alignas(Arena::kAlignment) std::byte on_stack[4 * kSmallBytes];
  Memory on_heap = workspace_size > sizeof(on_stack) ? Allocate(workspace_size) : nullptr;
  std::byte* workspace = on_heap != nullptr ? static_cast<std::byte*>(on_heap.get()) : on_stack;
  launch.frame.buffers[kWorkspaceSlot] = workspace;
  launch.frame.scratch = workspace + executor->plan.scratch_offset;

  std::exception_ptr failure;
  WithoutGil([&]() noexcept {
    try {
      cpu::Perform(launch);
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
  uint64_t workspace_size = 0;
  aclOpExecutor* executor = nullptr;
  Check(phase_one(arguments..., &workspace_size, &executor));
  RunNow(executor, workspace_size);
}

}  // namespace foothill::python
