# The CUDA back end: what can be shown without a GPU, and the runs that need one.

# Nothing here has threads.
if(FOOTHILL_SANITIZE STREQUAL thread)
  return()
endif()

find_package(LAPACK REQUIRED)  # It stands in for cuSOLVER.

# The library again, under its own name in another folder, with the GPU's kernels run on the host.
foothill_add_objects(foothill_rehearsed_kernels
  ${PROJECT_SOURCE_DIR}/src/cuda/elementwise/dispatch.cpp
  rehearsal.cpp rehearse_reduce.cpp rehearse_simple_kernels.cpp rehearse_sort.cpp rehearse_svd.cpp)
foothill_add_for_each_family(foothill_rehearsed_kernels rehearse_family.cpp)
target_link_libraries(foothill_rehearsed_kernels PUBLIC foothill_core LAPACK::LAPACK)
# Unrolled, a pack's lanes could differ in which of two NaNs they pass on, so results would move with addresses.
target_compile_options(foothill_rehearsed_kernels PRIVATE -O1)
add_library(foothill_rehearsal SHARED)
target_link_libraries(foothill_rehearsal PRIVATE foothill_core foothill_runtime foothill_operators foothill_rehearsed_kernels)
foothill_export_only(foothill_rehearsal ${PROJECT_SOURCE_DIR}/src/exports.map)
set_target_properties(foothill_rehearsal PROPERTIES
  OUTPUT_NAME foothill SOVERSION ${FOOTHILL_ABI_VERSION} LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/rehearsal)

# These are about the CPU's thread pool or workspace limits, or are large only to reach its thresholds.
set(cpu_routes "AcrossProcesses.*:Workspace.*:HugeSortRoutes.*:HugeRangeRoutes.*:HugeRoutes.*:HugeSvd.*:HugeScatterRoutes.WhereTheC*")
set(conformance conformance_test --gtest_brief=1)

# The tests find the library by a RUNPATH, which LD_LIBRARY_PATH overrides. They check that it did.
target_link_options(conformance_test PRIVATE LINKER:--enable-new-dtags)
target_link_options(runtime_test PRIVATE LINKER:--enable-new-dtags)
foreach(order forward shuffled)
  add_test(NAME cuda.rehearsal.${order} COMMAND ${conformance} --gtest_filter=-${cpu_routes})
  set_tests_properties(cuda.rehearsal.${order} PROPERTIES
    ENVIRONMENT "FOOTHILL_BACKEND=cpu;FOOTHILL_TEST_THREAD_ORDER=${order};FOOTHILL_TEST_REHEARSAL=$<TARGET_FILE:foothill_rehearsal>"
    ENVIRONMENT_MODIFICATION LD_LIBRARY_PATH=path_list_prepend:$<TARGET_FILE_DIR:foothill_rehearsal>)
endforeach()

add_executable(geometry_test geometry_test.cpp layout_test.cpp)
target_link_libraries(geometry_test PRIVATE foothill_core GTest::gtest_main)
target_compile_options(geometry_test PRIVATE -O1)
foothill_set_warnings(geometry_test)
add_test(NAME cuda.geometry COMMAND geometry_test)

add_test(NAME cuda.module COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_module.sh
  $<TARGET_FILE:conformance_test> $<TARGET_FILE:runtime_test> $<TARGET_FILE:foothill>
  $<$<TARGET_EXISTS:foothill_cuda>:$<TARGET_FILE:foothill_cuda>>)

# Without a GPU these are skipped, or fail if FOOTHILL_TEST_REQUIRE_GPU=1.
add_custom_target(foothill_gpu_tests)
add_dependencies(foothill_gpu_tests conformance_test runtime_test foothill_modules)
add_test(NAME gpu.sort COMMAND ${conformance} --gtest_filter=*Sort*)
add_test(NAME gpu.svd COMMAND ${conformance} --gtest_filter=*Svd*)
add_test(NAME gpu.other COMMAND ${conformance} --gtest_filter=-*Sort*:*Svd*:AcrossProcesses.*)
add_test(NAME gpu.runtime COMMAND runtime_test --gtest_brief=1)
# With the most hardware queues, so that a held stream does not hold another that shares its own.
set_tests_properties(gpu.sort gpu.svd gpu.other gpu.runtime PROPERTIES
  LABELS gpu SKIP_RETURN_CODE 77 ENVIRONMENT "FOOTHILL_BACKEND=cuda;CUDA_DEVICE_MAX_CONNECTIONS=32")
