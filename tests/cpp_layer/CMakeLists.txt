add_executable(cpp_layer_test cpp_layer_test.cpp)
target_link_libraries(cpp_layer_test PRIVATE foothill GTest::gtest_main)
set_target_properties(cpp_layer_test PROPERTIES CXX_STANDARD 17)
target_compile_options(cpp_layer_test PRIVATE -O0 -Wpedantic)
foothill_set_warnings(cpp_layer_test)

# The checker is what shows that the handles free everything, and nothing too early.
add_test(NAME cpp_layer COMMAND cpp_layer_test --gtest_brief=1)
set(checked cpp_layer)
if(FOOTHILL_BUILD_EXAMPLES)
  foreach(example sort sort_raw)
    add_test(NAME example.${example} COMMAND ${example})
    list(APPEND checked example.${example})
    set_tests_properties(example.${example} PROPERTIES PASS_REGULAR_EXPRESSION "-1\n0\n2.5\n7\n")
  endforeach()
  add_test(NAME example.compress_image
    COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/compress_image_test.py $<TARGET_FILE:compress_image>)
endif()
set_tests_properties(${checked} PROPERTIES
  ENVIRONMENT "FOOTHILL_CHECK=1;FOOTHILL_SUPPRESS=${CMAKE_CURRENT_SOURCE_DIR}/on_purpose.supp"
  FAIL_REGULAR_EXPRESSION "foothill: (error|warning);Sanitizer")
