# A project that builds Foothill as a part of itself, and checks that nothing of Foothill's leaks into it.
cmake_minimum_required(VERSION 3.22)
project(Parent CXX)
enable_testing()

include(FetchContent)
FetchContent_Declare(Foothill SOURCE_DIR ${FOOTHILL_CHECKOUT})
FetchContent_MakeAvailable(Foothill)

add_executable(tour ${FOOTHILL_CHECKOUT}/examples/tour.cpp)
target_link_libraries(tour PRIVATE Foothill::foothill)

foreach(variable CMAKE_BUILD_TYPE CMAKE_CXX_STANDARD CMAKE_CUDA_COMPILER CMAKE_CUDA_ARCHITECTURES BLA_VENDOR GTest_DIR CPACK_GENERATOR)
  if(${variable})
    message(FATAL_ERROR "Foothill set the parent's ${variable} to ${${variable}}")
  endif()
endforeach()
