#include "module.h"

#include "call.h"
#include "version.h"

namespace foothill::python {
namespace {

void Translate(const std::exception_ptr& failure, void* /*payload*/) {
  try {
    std::rethrow_exception(failure);
  } catch (const Error& error) {
    PyErr_SetString(ExceptionFor(error.code(), error.kind()), error.what());
  }
}

void DefineModule(nb::module_& module) {
  LoadLibrary();
  ImportPeers();
  nb::register_exception_translator(Translate);
  module.attr("version") = kVersion;
  DefineArithmetic(module);
  DefineIndexing(module);
  DefineLinalg(module);
  DefineSequences(module);
  DefineSorting(module);
}

}  // namespace
}  // namespace foothill::python

NB_MODULE(_native, module) { foothill::python::DefineModule(module); }
