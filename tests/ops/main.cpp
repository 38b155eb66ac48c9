#include <dlfcn.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <iostream>

#include "support/device.h"

namespace {

// A run that means to test another build of the library must not pass on the usual one.
bool HasTheRightLibrary() {
  const char* wanted = std::getenv("FOOTHILL_TEST_REHEARSAL");
  if (wanted == nullptr) return true;
  Dl_info loaded = {};
  if (dladdr(dlsym(RTLD_DEFAULT, "aclInit"), &loaded) == 0) return false;
  std::error_code missing;
  if (std::filesystem::equivalent(loaded.dli_fname, wanted, missing)) return true;
  std::cerr << "The wrong library is loaded: " << loaded.dli_fname << ", not " << wanted << '\n';
  return false;
}

}  // namespace

int main(int argc, char** argv) {
  testing::InitGoogleTest(&argc, argv);
  return HasTheRightLibrary() ? foothill::test::WithDevice(RUN_ALL_TESTS) : EXIT_FAILURE;
}
