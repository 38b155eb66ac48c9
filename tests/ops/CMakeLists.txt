find_path(RANDOM123_INCLUDE_DIR Random123/philox.h REQUIRED)

# The table of operators, with its oracles. Other tests and the benchmark read it too.
add_library(operator_table STATIC
  table/axis_map.cpp
  table/composed.cpp
  table/draws.cpp
  table/estimate.cpp
  table/field.cpp
  table/formula.cpp
  table/row.cpp
  table/staged_call.cpp
  table/words.cpp
  rows/activations.cpp
  rows/attention.cpp
  rows/binary.cpp
  rows/borders.cpp
  rows/comparisons.cpp
  rows/convolution.cpp
  rows/distributions.cpp
  rows/extremes.cpp
  rows/fill.cpp
  rows/flash_attention.cpp
  rows/index.cpp
  rows/interpolation.cpp
  rows/linalg.cpp
  rows/losses.cpp
  rows/matmul.cpp
  rows/movement.cpp
  rows/norm.cpp
  rows/pooling.cpp
  rows/pooling_training.cpp
  rows/products.cpp
  rows/put.cpp
  rows/random.cpp
  rows/reduce.cpp
  rows/search.cpp
  rows/sequences.cpp
  rows/slices.cpp
  rows/sort.cpp
  rows/special.cpp
  rows/statistics.cpp
  rows/ternary.cpp
  rows/totals.cpp
  rows/training.cpp
  rows/unary.cpp
  attention_oracle.cpp
  convolution_oracle.cpp
  product_oracle.cpp
  elementwise_check.cpp
  exponential_check.cpp
  gather_check.cpp
  range_check.cpp
  reduce_check.cpp
  scatter_check.cpp
  sort_check.cpp
  svd_check.cpp
  promotion.cpp
)
target_include_directories(operator_table SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
target_link_libraries(operator_table PUBLIC foothill_test_support)
set_target_properties(operator_table PROPERTIES POSITION_INDEPENDENT_CODE ON)
foothill_set_warnings(operator_table)

add_executable(conformance_test
  main.cpp
  arange_test.cpp
  arguments_test.cpp
  attention_test.cpp
  completeness_test.cpp
  composed_test.cpp
  cuda_routes_test.cpp
  elementwise_test.cpp
  exponential_routes_test.cpp
  exponential_test.cpp
  gather_test.cpp
  known.cpp
  known_values_test.cpp
  matmul_test.cpp
  norm_test.cpp
  range_routes_test.cpp
  range_test.cpp
  reduce_test.cpp
  repeatability_test.cpp
  routes_test.cpp
  scatter_routes_test.cpp
  scatter_test.cpp
  slices_test.cpp
  sort_routes_test.cpp
  sort_test.cpp
  svd_routes_test.cpp
  svd_test.cpp
  table_refusals_test.cpp
  table_test.cpp
  windows_test.cpp
  workspace_test.cpp
)
target_include_directories(conformance_test SYSTEM PRIVATE ${RANDOM123_INCLUDE_DIR})
set_source_files_properties(completeness_test.cpp PROPERTIES COMPILE_DEFINITIONS FOOTHILL_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_link_libraries(conformance_test PRIVATE operator_table ${CMAKE_DL_LIBS})
foothill_set_warnings(conformance_test)

# The sanitizers are for the library. Here they would only make the oracles slow to build and to run.
set_target_properties(operator_table conformance_test PROPERTIES FOOTHILL_UNSANITIZED ON)
