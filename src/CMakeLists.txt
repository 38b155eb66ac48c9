function(foothill_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  foothill_set_warnings(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# Compiles a source once for each family of elementwise functors, so that editing one rebuilds only its own.
function(foothill_add_for_each_family target source)
  cmake_path(ABSOLUTE_PATH source)
  cmake_path(GET source FILENAME name)
  foreach(family unary binary ternary comparisons special activations gradients losses)
    set(unit ${CMAKE_CURRENT_BINARY_DIR}/${family}_${name})
    file(CONFIGURE OUTPUT ${unit} CONTENT "#define FOOTHILL_FAMILY ${family}
#define FOOTHILL_FAMILY_HEADER \"kernels/elementwise/${family}-inl.h\"
#include \"${source}\"
")
    target_sources(${target} PRIVATE ${unit})
  endforeach()
endfunction()

# What the library, the CUDA module and the Python extension each have a copy of.
foothill_add_objects(foothill_core
  core/chip.cpp
  core/convert.cpp
  core/dtype.cpp
  core/error.cpp
  core/overlap.cpp
  core/promotion.cpp
  core/view.cpp
  core/view_algebra.cpp

  plan/descriptors.cpp

  runtime/faults.cpp
  runtime/fork_safe_mutex.cpp
  runtime/futex.cpp
  runtime/host_call.cpp
  runtime/threads.cpp
)
target_include_directories(foothill_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothill_core PUBLIC fmt::fmt Threads::Threads)
configure_file(version.h.in ${PROJECT_BINARY_DIR}/generated/version.h)
target_include_directories(foothill_core PUBLIC ${PROJECT_BINARY_DIR}/generated)

set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ops/framework/chip_table.txt)
file(READ ops/framework/chip_table.txt chip_table)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/chip_table.inc CONTENT [[R"(@chip_table@)"]] @ONLY)

# All the rest but the operators and the CPU's kernels, which some tests replace.
foothill_add_objects(foothill_runtime
  plan/builder.cpp
  plan/executor.cpp

  runtime/backend.cpp
  runtime/boundary.cpp
  runtime/callbacks.cpp
  runtime/capture.cpp
  runtime/context.cpp
  runtime/event.cpp
  runtime/executors.cpp
  runtime/graph.cpp
  runtime/later_record.cpp
  runtime/memory.cpp
  runtime/module.cpp
  runtime/registered.cpp
  runtime/settings.cpp
  runtime/stream.cpp
  runtime/virtual_memory.cpp
  runtime/wait_history.cpp

  api/copies.cpp
  api/descriptors.cpp
  api/devices.cpp
  api/events.cpp
  api/executors.cpp
  api/graphs.cpp
  api/library.cpp
  api/log.cpp
  api/memory.cpp
  api/options.cpp
  api/single_operator.cpp
  api/streams.cpp
  api/virtual_memory.cpp

  ops/framework/arguments.cpp
  ops/framework/chip_table.cpp
  ops/framework/chips.cpp
  ops/framework/elementwise.cpp
  ops/framework/phases.cpp
  ops/framework/reduction.cpp
  ops/framework/rules.cpp
  ops/framework/signature.cpp
  ops/framework/term.cpp
  ops/framework/windows.cpp

  tools/observer.cpp
  tools/check/allocations.cpp
  tools/check/call.cpp
  tools/check/checker.cpp
  tools/check/failures.cpp
  tools/check/faults.cpp
  tools/check/guarded_memory.cpp
  tools/check/handles.cpp
  tools/check/host_copies.cpp
  tools/check/leaks.cpp
  tools/check/order.cpp
  tools/check/postponed.cpp
  tools/check/rules.cpp
  tools/check/written.cpp
  tools/inspect/dump.cpp
  tools/inspect/inspector.cpp
  tools/inspect/non_finite.cpp
  tools/inspect/profile.cpp
  tools/report/call_stack.cpp
  tools/report/capture.cpp
  tools/report/reporter.cpp
  tools/report/source_lines.cpp
  tools/report/suppressions.cpp
  tools/trace/file.cpp
  tools/trace/json.cpp
  tools/trace/labels.cpp
  tools/trace/timeline.cpp
  tools/trace/trace.cpp

  cpu/device/allocator.cpp
  cpu/device/backend.cpp
  cpu/device/host.cpp
  cpu/device/queue.cpp
  cpu/device/runners.cpp
  cpu/device/simd.cpp
  cpu/device/tasks.cpp
  cpu/device/thread_pool.cpp
)
target_link_libraries(foothill_runtime PUBLIC foothill_core hwy::hwy ${CMAKE_DL_LIBS})
if(NOT FOOTHILL_SIMD_TARGETS STREQUAL all)
  target_compile_definitions(foothill_runtime PUBLIC FOOTHILL_ONE_SIMD_TARGET)
endif()

foothill_add_objects(foothill_operators
  ops/activations.cpp
  ops/attention.cpp
  ops/binary.cpp
  ops/borders.cpp
  ops/class_losses.cpp
  ops/comparisons.cpp
  ops/complex.cpp
  ops/convolution.cpp
  ops/extremes.cpp
  ops/fill.cpp
  ops/flash_attention.cpp
  ops/gradients.cpp
  ops/grid.cpp
  ops/index.cpp
  ops/interpolation.cpp
  ops/linalg.cpp
  ops/losses.cpp
  ops/matmul.cpp
  ops/movement.cpp
  ops/norm.cpp
  ops/norm_training.cpp
  ops/optimisers.cpp
  ops/packing.cpp
  ops/pooling.cpp
  ops/pooling_training.cpp
  ops/products.cpp
  ops/put.cpp
  ops/random.cpp
  ops/reduce.cpp
  ops/rotary.cpp
  ops/search.cpp
  ops/sequences.cpp
  ops/sort.cpp
  ops/special.cpp
  ops/statistics.cpp
  ops/subscripts.cpp
  ops/ternary.cpp
  ops/unary.cpp
  ops/unfold.cpp
)
target_link_libraries(foothill_operators PUBLIC foothill_core)

foothill_add_objects(foothill_cpu_kernels
  cpu/kernels.cpp
  cpu/elementwise/blocks.cpp
  cpu/elementwise/elementwise.cpp
  cpu/elementwise/runs.cpp
  cpu/index/gather.cpp
  cpu/index/indices.cpp
  cpu/index/pack.cpp
  cpu/index/put.cpp
  cpu/index/slices.cpp
  cpu/loops/blocks.cpp
  cpu/loops/copy_run.cpp
  cpu/loops/transpose.cpp
  cpu/losses/ctc.cpp
  cpu/movement/copy.cpp
  cpu/optimisers/adam.cpp
  cpu/random/exponential.cpp
  cpu/random/random.cpp
  cpu/sequences/range.cpp
)
foothill_add_for_each_family(foothill_cpu_kernels cpu/elementwise/family.cpp)
# Kernels run with traps off, and read no errno. Told so, GCC vectorises saturating conversions and square roots.
set_source_files_properties(cpu/loops/copy_run.cpp cpu/optimisers/adam.cpp cpu/random/random.cpp
  PROPERTIES COMPILE_OPTIONS "-fno-trapping-math;-fno-math-errno")
add_subdirectory(cpu/reduce)
add_subdirectory(cpu/index/scatter)
add_subdirectory(cpu/sort)
add_subdirectory(cpu/linalg)
add_subdirectory(cpu/matmul)
add_subdirectory(cpu/attention)
add_subdirectory(cpu/windows)
target_link_libraries(foothill_cpu_kernels PUBLIC foothill_runtime hwy::hwy_contrib)

foothill_add_objects(foothill_direct_calls tools/direct/direct_calls.cpp)
target_link_libraries(foothill_direct_calls PUBLIC foothill_runtime)
add_subdirectory(tools/cli)

# The real library. Programs reach it by the names in cmake/AscendLibraries.cmake, which include libfoothill.so.
add_library(foothill SHARED)
target_link_libraries(foothill PRIVATE
  foothill_core foothill_runtime foothill_operators foothill_cpu_kernels foothill_commands foothill_direct_calls)
target_include_directories(foothill INTERFACE "$<BUILD_INTERFACE:${FOOTHILL_INCLUDE_FOLDERS}>")
foothill_export_only(foothill ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
foothill_find_libraries_in(foothill $ORIGIN/bundled)
set_target_properties(foothill PROPERTIES SUFFIX .so.${FOOTHILL_ABI_VERSION} EXPORT_NAME real_library)

add_library(foothill_unsupported SHARED unsupported/unsupported.cpp)
foothill_set_warnings(foothill_unsupported)
target_link_libraries(foothill_unsupported PRIVATE foothill)
foothill_find_libraries_in(foothill_unsupported $ORIGIN)
set_target_properties(foothill_unsupported PROPERTIES OUTPUT_NAME hccl LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)

# Some programs look for the operators' headers one folder further down.
file(GLOB operator_headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/aclnnop/*.h)
foreach(header ${operator_headers})
  cmake_path(GET header FILENAME name)
  file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/include/aclnnop/level2/${name} CONTENT "#include <aclnnop/${name}>\n")
endforeach()

add_custom_target(foothill_modules)
add_dependencies(foothill_toolkit foothill_cli foothill_npu_smi foothill_unsupported foothill_modules)
if(FOOTHILL_HAS_CUDA)
  add_subdirectory(cuda)
endif()
