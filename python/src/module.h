// The parts of foothill._native. Each of their functions makes its results and calls an operator. The Python
// file of the same name gives it its signature.
#pragma once

#include <nanobind/nanobind.h>

namespace foothill::python {

namespace nb = nanobind;

void DefineArithmetic(nb::module_& module);
void DefineIndexing(nb::module_& module);
void DefineLinalg(nb::module_& module);
void DefineSequences(nb::module_& module);
void DefineSorting(nb::module_& module);

// Any argument may be None, which the function itself takes or refuses.
template <class Result, class... Parameters>
void Define(nb::module_& module, const char* name, Result (*function)(Parameters...)) {
  module.def(name, function, (static_cast<void>(sizeof(Parameters)), nb::arg().none())...);
}

}  // namespace foothill::python
