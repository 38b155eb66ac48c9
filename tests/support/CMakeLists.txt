add_library(foothill_test_support STATIC call.cpp caller_mode.cpp device.cpp host_tensor.cpp random.cpp scene.cpp)
target_include_directories(foothill_test_support PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/..)
target_link_libraries(foothill_test_support PUBLIC foothill GTest::gtest)
# The oracles round each product and sum on its own. -O1 halves the build time and costs the suite little.
target_compile_options(foothill_test_support PUBLIC -ffp-contract=off -O1)
set_target_properties(foothill_test_support PROPERTIES POSITION_INDEPENDENT_CODE ON)
foothill_set_warnings(foothill_test_support)
