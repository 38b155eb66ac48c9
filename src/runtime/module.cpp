#include "runtime/module.h"

#include <dlfcn.h>
#include <unistd.h>

#include <filesystem>

#include "version.h"

namespace foothill {
namespace {

// The file that holds this code, with links followed.
std::filesystem::path OwnFile() {
  Dl_info info = {};
  dladdr(reinterpret_cast<void*>(&OwnFile), &info);
  std::error_code ignored;
  return std::filesystem::weakly_canonical(info.dli_fname, ignored);
}

}  // namespace

std::unique_ptr<Backend> LoadCudaBackend() {
  const std::string path = OwnFile().parent_path() / "libfoothill_cuda.so";
  if (access(path.c_str(), F_OK) != 0) {
    Fail(ACL_ERROR_RT_NO_DEVICE,
         "the CUDA module {} is missing; ./dev install builds it if nvcc is found, but pip does not", path);
  }
  void* module = dlopen(path.c_str(), RTLD_NOW | RTLD_LOCAL);
  void* create = module != nullptr ? dlsym(module, "FoothillCreateBackend") : nullptr;
  if (create == nullptr) Fail(ACL_ERROR_RT_NO_DEVICE, "the CUDA module cannot be loaded: {}", dlerror());
  return std::unique_ptr<Backend>(
      reinterpret_cast<decltype(&FoothillCreateBackend)>(create)(kVersion, GetSettings()));
}

}  // namespace foothill
