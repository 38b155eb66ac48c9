// Reading the arguments that are not arrays, and the shapes of results that follow from them.
#pragma once

#include "array.h"
#include "core/view_algebra.h"

namespace foothill::python {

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

inline int64_t ToInteger(nb::handle number, const char* name, PyObject* overflow = PyExc_ValueError) {
  int64_t value = 0;
  if (!nb::try_cast(AsPythonInteger(number, name), value))
    Raise(overflow, "{} does not fit in 64 bits", name);
  return value;
}

inline int64_t ToDim(nb::handle number) { return ToInteger(number, "dim", PyExc_IndexError); }

// For a result whose shape depends on `dim`, and so cannot wait for the operator to check it.
inline int ToAxis(nb::handle number, const Array& input) {
  const int64_t dim = ToDim(number);
  const int rank = std::max(input.shape().rank, 1);
  if (dim < -rank || dim >= rank) {
    Raise(PyExc_IndexError, "dim is {}, but input has shape {}; expected {} to {}", dim, input.shape(), -rank,
          rank - 1);
  }
  return static_cast<int>(dim < 0 ? dim + rank : dim);
}

// A NumPy or PyTorch type, or None for `usual`.
inline DType ToType(nb::handle dtype, DType usual) {
  return dtype.is_none() ? usual : Array(ExampleOf(dtype), "dtype").dtype();
}

inline Shape CommonShape(const Array& a, const Array& b) {
  if (const std::optional<Shape> shape = BroadcastShapes(a.shape(), b.shape())) return *shape;
  Raise(PyExc_ValueError, "{} has shape {} and {} has shape {}, which do not broadcast together", a.name(),
        a.shape(), b.name(), b.shape());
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

}  // namespace foothill::python
