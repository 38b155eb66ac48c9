function(foothill_add_objects target)
  add_library(${target} OBJECT ${ARGN})
  foothill_set_warnings(${target})
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
endfunction()

# What the library and the CUDA module each have a copy of.
foothill_add_objects(foothill_core
  core/chip.cpp
  core/dtype.cpp
  core/error.cpp
  core/overlap.cpp
  core/promotion.cpp
  core/view.cpp
  kernels/convert.cpp
)
target_include_directories(foothill_core PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothill_core PUBLIC fmt::fmt)
configure_file(version.h.in ${PROJECT_BINARY_DIR}/generated/version.h)
target_include_directories(foothill_core PUBLIC ${PROJECT_BINARY_DIR}/generated)

# All the rest but the CPU's kernels, which one test replaces with the GPU's.
foothill_add_objects(foothill_runtime
  runtime/backend.cpp
  runtime/boundary.cpp
  runtime/context.cpp
  runtime/descriptors.cpp
  runtime/event.cpp
  runtime/executor.cpp
  runtime/fork_safe_mutex.cpp
  runtime/futex.cpp
  runtime/memory.cpp
  runtime/module.cpp
  runtime/plan_builder.cpp
  runtime/settings.cpp
  runtime/stream.cpp

  check/allocations.cpp
  check/call.cpp
  check/call_stack.cpp
  check/checker.cpp
  check/order.cpp
  check/reporter.cpp
  check/rules.cpp
  check/source_lines.cpp

  api/descriptors.cpp
  api/devices.cpp
  api/events.cpp
  api/executors.cpp
  api/library.cpp
  api/memory.cpp
  api/streams.cpp

  ops/argmax.cpp
  ops/broadcasting.cpp
  ops/cast.cpp
  ops/chips.cpp
  ops/cumsum.cpp
  ops/elementwise.cpp
  ops/exponential.cpp
  ops/gather.cpp
  ops/operator.cpp
  ops/range.cpp
  ops/rules.cpp
  ops/scatter.cpp
  ops/signature.cpp
  ops/softmax.cpp
  ops/sort.cpp
  ops/svd.cpp

  trace/file.cpp
  trace/json.cpp
  trace/labels.cpp
  trace/timeline.cpp
  trace/trace.cpp

  cpu/backend.cpp
  cpu/host.cpp
  cpu/queue.cpp
  cpu/simd.cpp
  cpu/tasks.cpp
  cpu/thread_pool.cpp
)
target_link_libraries(foothill_runtime PUBLIC foothill_core hwy::hwy Threads::Threads ${CMAKE_DL_LIBS})
if(NOT FOOTHILL_SIMD_TARGETS STREQUAL all)
  target_compile_definitions(foothill_runtime PUBLIC FOOTHILL_ONE_SIMD_TARGET)
endif()

foothill_add_objects(foothill_cpu_kernels
  cpu/blocks.cpp
  cpu/copy.cpp
  cpu/copy_run.cpp
  cpu/elementwise.cpp
  cpu/exponential.cpp
  cpu/gather.cpp
  cpu/indices.cpp
  cpu/range.cpp
)
# Kernels run with traps off. Told so, GCC vectorises a saturating conversion.
set_source_files_properties(cpu/copy_run.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
add_subdirectory(cpu/lanes)
add_subdirectory(cpu/scatter)
add_subdirectory(cpu/sort)
add_subdirectory(cpu/svd)
target_link_libraries(foothill_cpu_kernels PUBLIC foothill_runtime hwy::hwy_contrib LAPACK::LAPACK)

add_library(foothill SHARED)
add_library(Foothill::foothill ALIAS foothill)
target_link_libraries(foothill PRIVATE foothill_core foothill_runtime foothill_cpu_kernels)
target_include_directories(foothill INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/aclnnop>)
foothill_export_only(foothill ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(foothill PROPERTIES SOVERSION ${FOOTHILL_ABI_VERSION})

add_subdirectory(cli)

add_custom_target(foothill_modules)
if(FOOTHILL_HAS_CUDA)
  add_subdirectory(cuda)
endif()
