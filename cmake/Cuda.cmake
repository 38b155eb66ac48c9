# Decides whether the CUDA module is built, and enables the language if so.
# Enabling a language would change a parent project too, so a parent has to ask.
set(default OFF)
if(PROJECT_IS_TOP_LEVEL)
  set(default AUTO)
endif()
set(FOOTHILL_CUDA ${default} CACHE STRING "Build the CUDA module: ON, OFF, or AUTO, which does if nvcc 12 or later is found")
set(FOOTHILL_HAS_CUDA OFF)

if(FOOTHILL_CUDA)
  include(CheckLanguage)
  check_language(CUDA)
  if(CMAKE_CUDA_COMPILER)
    execute_process(COMMAND ${CMAKE_CUDA_COMPILER} --version OUTPUT_VARIABLE banner)
    string(REGEX MATCH "release ([0-9]+)" ignored "${banner}")
    if(CMAKE_MATCH_1 GREATER_EQUAL 12)
      set(FOOTHILL_HAS_CUDA ON)
    endif()
  else()
    unset(CMAKE_CUDA_COMPILER CACHE) # Looks again next time.
  endif()
  if(NOT FOOTHILL_HAS_CUDA AND NOT FOOTHILL_CUDA STREQUAL AUTO)
    message(FATAL_ERROR "The CUDA module is required (FOOTHILL_CUDA=${FOOTHILL_CUDA}), but no working nvcc 12 or "
                        "later was found. Put it on PATH, or name it in CUDACXX.")
  endif()
endif()

if(FOOTHILL_HAS_CUDA)
  if(NOT DEFINED CMAKE_CUDA_ARCHITECTURES AND NOT DEFINED ENV{CUDAARCHS})
    # Machine code for both, and PTX for later cards.
    set(CMAKE_CUDA_ARCHITECTURES 80-real 90 CACHE STRING "The GPUs to compile for")
  endif()
  enable_language(CUDA)
  # CMake learned this flag only in 3.25.2.
  set(CMAKE_CUDA20_STANDARD_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA20_EXTENSION_COMPILE_OPTION -std=c++20)
  set(CMAKE_CUDA_COMPILER_LAUNCHER ${CMAKE_CXX_COMPILER_LAUNCHER})
else()
  message(STATUS "Foothill: not building the CUDA module, which needs nvcc 12 or later")
endif()
