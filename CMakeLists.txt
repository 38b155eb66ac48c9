cmake_minimum_required(VERSION 3.22)
project(Foothill VERSION 0.1.0 LANGUAGES NONE
        DESCRIPTION "An independent implementation of the aclnn operator API for CPUs and NVIDIA GPUs")
include(cmake/Compilers.cmake)

option(FOOTHILL_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_BUILD_EXAMPLES "Build the examples and the benchmark's helper" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(FOOTHILL_WARNINGS_AS_ERRORS "Treat compiler warnings as errors" OFF)
set(FOOTHILL_SIMD_TARGETS all CACHE STRING "all, or one: only AVX2 or NEON, and the portable fallback")
set(FOOTHILL_SANITIZE "" CACHE STRING "A list for -fsanitize=, such as address,undefined")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

set(FOOTHILL_ABI_VERSION 1)
set(FOOTHILL_LIBRARY_FILE libfoothill.so.${FOOTHILL_ABI_VERSION})
set(FOOTHILL_INCLUDE_FOLDERS
  ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/include/aclnnop ${PROJECT_BINARY_DIR}/include)

include(cmake/Flags.cmake)
include(cmake/Cuda.cmake)
include(cmake/Dependencies.cmake)

add_custom_target(foothill_toolkit)  # All that a prefix holds.
add_subdirectory(src)
include(cmake/AscendLibraries.cmake)
if(FOOTHILL_INSTALL)
  include(cmake/Install.cmake)
  include(cmake/Package.cmake)
endif()

if(FOOTHILL_BUILD_EXAMPLES)
  add_subdirectory(examples)
  add_subdirectory(bench)
endif()
if(FOOTHILL_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(SKBUILD_PROJECT_NAME STREQUAL foothill)
  add_subdirectory(python)
endif()
