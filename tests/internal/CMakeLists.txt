# What no public operator can show, through the library's own headers.

# Nothing here has threads.
if(FOOTHILL_SANITIZE STREQUAL thread)
  return()
endif()

# The operator framework, on operators that exist only here: once on the CPU's kernels, and once on the GPU's.
foothill_add_objects(framework_tests framework_test.cpp view_algebra_test.cpp)
target_link_libraries(framework_tests PUBLIC foothill_core GTest::gtest_main)
target_compile_options(framework_tests PRIVATE -O1)
foreach(kernels cpu rehearsed)
  add_executable(framework_test_${kernels})
  target_link_libraries(framework_test_${kernels} PRIVATE
    framework_tests foothill_core foothill_runtime foothill_operators foothill_${kernels}_kernels)
  add_test(NAME internal.framework.${kernels} COMMAND framework_test_${kernels} --gtest_brief=1)
endforeach()

add_executable(math_test math_test.cpp)
target_include_directories(math_test PRIVATE ..)
target_link_libraries(math_test PRIVATE foothill_core hwy::hwy GTest::gtest_main)
target_compile_definitions(math_test PRIVATE $<TARGET_PROPERTY:foothill_runtime,INTERFACE_COMPILE_DEFINITIONS>)
foothill_set_warnings(math_test)
add_test(NAME internal.math COMMAND math_test)

add_test(NAME internal.layers COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/layers_test.py ${PROJECT_SOURCE_DIR}/src)
