// Back ends that live in a module of their own, so that the library itself links nothing of theirs.
#pragma once

#include <memory>

#include "runtime/backend.h"
#include "runtime/settings.h"

// The one function that a module exports. The interface is C++, so both sides must be of one `version`.
extern "C" [[gnu::visibility("default")]] foothill::Backend* FoothillCreateBackend(
    const char* version, const foothill::Settings& settings);

namespace foothill {

// Loads libfoothill_cuda.so from beside the library. Fails with 207004, saying what is missing.
std::unique_ptr<Backend> LoadCudaBackend();

}  // namespace foothill
