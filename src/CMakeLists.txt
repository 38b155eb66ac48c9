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
  core/convert.cpp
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
  plan/descriptors.cpp
  runtime/event.cpp
  plan/executor.cpp
  runtime/fork_safe_mutex.cpp
  runtime/futex.cpp
  runtime/memory.cpp
  runtime/module.cpp
  plan/builder.cpp
  runtime/settings.cpp
  runtime/stream.cpp

  tools/check/allocations.cpp
  tools/check/call.cpp
  tools/check/call_stack.cpp
  tools/check/checker.cpp
  tools/check/order.cpp
  tools/check/reporter.cpp
  tools/check/rules.cpp
  tools/check/source_lines.cpp

  api/descriptors.cpp
  api/devices.cpp
  api/events.cpp
  api/executors.cpp
  api/library.cpp
  api/memory.cpp
  api/streams.cpp

  ops/argmax.cpp
  ops/framework/broadcasting.cpp
  ops/cast.cpp
  ops/framework/chips.cpp
  ops/cumsum.cpp
  ops/elementwise.cpp
  ops/random.cpp
  ops/gather.cpp
  ops/framework/operator.cpp
  ops/sequences.cpp
  ops/framework/rules.cpp
  ops/scatter.cpp
  ops/framework/signature.cpp
  ops/softmax.cpp
  ops/sort.cpp
  ops/linalg.cpp

  tools/trace/file.cpp
  tools/trace/json.cpp
  tools/trace/labels.cpp
  tools/trace/timeline.cpp
  tools/trace/trace.cpp

  cpu/device/backend.cpp
  cpu/device/host.cpp
  cpu/device/queue.cpp
  cpu/device/simd.cpp
  cpu/device/tasks.cpp
  cpu/device/thread_pool.cpp
)
target_link_libraries(foothill_runtime PUBLIC foothill_core hwy::hwy Threads::Threads ${CMAKE_DL_LIBS})
if(NOT FOOTHILL_SIMD_TARGETS STREQUAL all)
  target_compile_definitions(foothill_runtime PUBLIC FOOTHILL_ONE_SIMD_TARGET)
endif()

foothill_add_objects(foothill_cpu_kernels
  cpu/loops/blocks.cpp
  cpu/movement/copy.cpp
  cpu/loops/copy_run.cpp
  cpu/elementwise/elementwise.cpp
  cpu/random/exponential.cpp
  cpu/index/gather.cpp
  cpu/index/indices.cpp
  cpu/sequences/range.cpp
)
# Kernels run with traps off. Told so, GCC vectorises a saturating conversion.
set_source_files_properties(cpu/loops/copy_run.cpp PROPERTIES COMPILE_OPTIONS -fno-trapping-math)
add_subdirectory(cpu/reduce)
add_subdirectory(cpu/index/scatter)
add_subdirectory(cpu/sort)
add_subdirectory(cpu/linalg)
target_link_libraries(foothill_cpu_kernels PUBLIC foothill_runtime hwy::hwy_contrib LAPACK::LAPACK)

add_library(foothill SHARED)
add_library(Foothill::foothill ALIAS foothill)
target_link_libraries(foothill PRIVATE foothill_core foothill_runtime foothill_cpu_kernels)
target_include_directories(foothill INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/aclnnop>)
foothill_export_only(foothill ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
set_target_properties(foothill PROPERTIES SOVERSION ${FOOTHILL_ABI_VERSION})

add_subdirectory(tools/cli)

add_custom_target(foothill_modules)
if(FOOTHILL_HAS_CUDA)
  add_subdirectory(cuda)
endif()
