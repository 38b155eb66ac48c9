#include "runtime/backend.h"

#include "runtime/module.h"
#include "runtime/observer.h"
#include "runtime/once.h"
#include "runtime/settings.h"

namespace foothill {
namespace {

std::unique_ptr<Backend> CreateChosenBackend() {
  if (GetSettings().backend != "cuda") return CreateCpuBackend();
  try {
    return LoadCudaBackend();
  } catch (const Error& reason) {
    throw reason.After("FOOTHILL_BACKEND is cuda, but ");
  }
}

// Null if the plain one will do.
Backend* StartOtherBackend() {
  if (GetSettings().backend == "cpu" && ActiveObserver() == nullptr) return nullptr;
  std::unique_ptr<Backend> backend = CreateChosenBackend();
  if (Observer* observer = ActiveObserver()) observer->Wrap(backend);
  return backend.release();
}

}  // namespace

Backend& PlainCpuBackend() {
  return *Once([] { return CreateCpuBackend(); });
}

Backend& ActiveBackend() {
  Backend* other = OnceUnlessDirect([] { return StartOtherBackend(); });
  return other != nullptr ? *other : PlainCpuBackend();
}

}  // namespace foothill
