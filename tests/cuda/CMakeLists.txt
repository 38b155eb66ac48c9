# What can be shown of the CUDA back end without a GPU.

# The library again, under its own name in another folder, with the GPU's kernels run on the host.
add_library(foothill_rehearsal SHARED rehearse_simple_kernels.cpp rehearse_sort.cpp rehearse_svd.cpp)
target_link_libraries(foothill_rehearsal PRIVATE foothill_core foothill_runtime LAPACK::LAPACK)
foothill_set_warnings(foothill_rehearsal)
foothill_export_only(foothill_rehearsal ${PROJECT_SOURCE_DIR}/src/exports.map)
set_target_properties(foothill_rehearsal PROPERTIES
  OUTPUT_NAME foothill SOVERSION ${FOOTHILL_ABI_VERSION} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/rehearsal)

add_executable(geometry_test geometry_test.cpp)
target_link_libraries(geometry_test PRIVATE foothill_core GTest::gtest_main)
foothill_set_warnings(geometry_test)
add_test(NAME cuda.geometry COMMAND geometry_test)
