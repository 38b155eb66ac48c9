# Enables C and C++. CMake's own message for a missing compiler names no package.
find_program(any_compiler NAMES c++ g++ clang++ NO_CACHE)
if(NOT any_compiler AND NOT CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  message(FATAL_ERROR "Foothill needs a C++20 compiler. Install g++ on Debian or Ubuntu, or gcc-c++ on Fedora or "
    "openEuler, or name one in CXX.")
endif()
enable_language(C CXX)
