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

[[gnu::noinline]] Backend* StartBackend() {
  std::unique_ptr<Backend> backend = CreateChosenBackend();
  if (Observer* observer = ActiveObserver()) observer->Wrap(backend);
  return backend.release();
}

}  // namespace

Backend& ActiveBackend() {
  return *Once([] { return StartBackend(); });
}

}  // namespace foothill
