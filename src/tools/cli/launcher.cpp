// `foothill` and `npu-smi`. The commands are in the library, most of which they need. It is loaded by its
// path, since LD_LIBRARY_PATH may name another Foothill.
#include <dlfcn.h>

#include <cstdio>

#include "tools/cli/entry.h"
#include "version.h"

int main(int argc, char** argv) try {
  const std::filesystem::path folder = foothill::cli::LibraryFolder();
  void* library = dlopen((folder / foothill::kLibraryFile).c_str(), RTLD_NOW);
  void* entry = library != nullptr ? dlsym(library, "aclFoothillMain") : nullptr;
  if (entry != nullptr) return reinterpret_cast<decltype(&aclFoothillMain)>(entry)(argc, argv);
  std::fprintf(stderr, "foothill: its libraries are not in %s; keep bin and lib64 side by side (%s)\n",
               folder.c_str(), dlerror());
  return foothill::cli::kFailure;
} catch (const std::exception& failure) {
  std::fprintf(stderr, "foothill: %s\n", failure.what());
  return foothill::cli::kFailure;
}
