/* Opens the libraries named, in order, and checks that each has the whole API and that all share one state.
 */
#include <dlfcn.h>
#include <stdint.h>
#include <stdio.h>

static int Failed(const char* library, const char* problem) {
  fprintf(stderr, "FAILED: %s: %s\n", library, problem);
  return 1;
}

int main(int argc, char** argv) {
  for (int i = 1; i < argc; ++i) {
    void* library = dlopen(argv[i], RTLD_NOW | RTLD_LOCAL);
    if (library == NULL) return Failed(argv[i], dlerror());
    int (*set_device)(int32_t) = (int (*)(int32_t))dlsym(library, "aclrtSetDevice");
    int (*get_device)(int32_t*) = (int (*)(int32_t*))dlsym(library, "aclrtGetDevice");
    if (!set_device || !get_device || !dlsym(library, "aclCreateTensor") || !dlsym(library, "aclnnSort")) {
      return Failed(argv[i], "a symbol is missing");
    }
    int32_t device = -1;
    if (i == 1 && set_device(0) != 0) return Failed(argv[i], "aclrtSetDevice failed");
    if (get_device(&device) != 0 || device != 0)
      return Failed(argv[i], "the first library's device is not set");
    dlclose(library);
  }
  return 0;
}
