// What the launcher and the commands share.
#pragma once

#include <filesystem>

// The commands' `main`.
extern "C" [[gnu::visibility("default")]] int aclFoothillMain(int argc, char** argv);

namespace foothill::cli {

inline constexpr int kFailure = 2;

// The lib64 of the prefix that holds this program, wherever that has been moved.
inline std::filesystem::path LibraryFolder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() / "lib64";
}

}  // namespace foothill::cli
