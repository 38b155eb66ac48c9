add_executable(large_test large_test.cpp)
target_link_libraries(large_test PRIVATE foothill GTest::gtest_main)
foothill_set_warnings(large_test)

# Runs only under `ctest -C large`.
add_test(NAME large COMMAND large_test CONFIGURATIONS large)
set_tests_properties(large PROPERTIES LABELS large)
