cmake_minimum_required(VERSION 3.22)
project(Foothill VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "An independent implementation of the aclnn operator API for CPUs and NVIDIA GPUs")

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

include(cmake/Flags.cmake)
include(cmake/Cuda.cmake)

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)

add_subdirectory(src)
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
