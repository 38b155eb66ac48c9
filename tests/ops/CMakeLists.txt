find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

add_executable(conformance_test
  main.cpp
  arange_test.cpp
  companion_arguments_test.cpp
  companion_check.cpp
  companion_routes_test.cpp
  companion_test.cpp
  companions.cpp
  cuda_routes_test.cpp
  elementwise_test.cpp
  exponential_check.cpp
  exponential_routes_test.cpp
  exponential_test.cpp
  reduce_test.cpp
  promotion.cpp
  range_check.cpp
  range_routes_test.cpp
  range_test.cpp
  repeatability_test.cpp
  scatter_check.cpp
  scatter_routes_test.cpp
  scatter_test.cpp
  sort_check.cpp
  sort_routes_test.cpp
  sort_test.cpp
  svd_check.cpp
  svd_routes_test.cpp
  svd_test.cpp
  workspace_test.cpp
)
target_include_directories(conformance_test SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(conformance_test PRIVATE foothill_test_support ${CMAKE_DL_LIBS})
foothill_set_warnings(conformance_test)
