#include "library.h"

#include <dlfcn.h>

#include <filesystem>

#include "array.h"
#include "version.h"

namespace foothill::python {
namespace {

const DirectCalls* calls = nullptr;

}  // namespace

// By its path, since the process may have loaded another Foothill under the same name.
void LoadLibrary() {
  Dl_info module = {};
  dladdr(reinterpret_cast<void*>(&LoadLibrary), &module);
  const auto path = std::filesystem::path(module.dli_fname).parent_path() / "toolkit/lib64" / kLibraryFile;
  void* library = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "aclFoothillDirectCalls") : nullptr;
  if (entry == nullptr) Raise(PyExc_ImportError, "Foothill's library cannot be loaded: {}", dlerror());
  calls = reinterpret_cast<decltype(&aclFoothillDirectCalls)>(entry)();
}

const DirectCalls& Library() { return *calls; }

}  // namespace foothill::python
