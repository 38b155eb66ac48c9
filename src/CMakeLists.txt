add_library(foothill_objects OBJECT
  core/dtype.cpp
  core/error.cpp
  core/overlap.cpp
  core/view.cpp

  kernels/convert.cpp

  runtime/backend.cpp
  runtime/boundary.cpp
  runtime/context.cpp
  runtime/descriptors.cpp
  runtime/event.cpp
  runtime/executor.cpp
  runtime/fork_safe_mutex.cpp
  runtime/futex.cpp
  runtime/memory.cpp
  runtime/plan_builder.cpp
  runtime/settings.cpp
  runtime/stream.cpp

  api/descriptors.cpp
  api/devices.cpp
  api/events.cpp
  api/executors.cpp
  api/library.cpp
  api/memory.cpp
  api/streams.cpp

  ops/exponential.cpp
  ops/operator.cpp
  ops/range.cpp
  ops/scatter.cpp
  ops/sort.cpp
  ops/svd.cpp

  cpu/backend.cpp
  cpu/copy.cpp
  cpu/exponential.cpp
  cpu/host.cpp
  cpu/queue.cpp
  cpu/range.cpp
  cpu/simd.cpp
  cpu/tasks.cpp
  cpu/thread_pool.cpp
)
add_subdirectory(cpu/scatter)
add_subdirectory(cpu/sort)
add_subdirectory(cpu/svd)

foothill_set_warnings(foothill_objects)
set_target_properties(foothill_objects PROPERTIES
  POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
target_include_directories(foothill_objects PUBLIC ${PROJECT_SOURCE_DIR}/include ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(foothill_objects PUBLIC fmt::fmt hwy::hwy hwy::hwy_contrib LAPACK::LAPACK Threads::Threads)
if(NOT FOOTHILL_SIMD_TARGETS STREQUAL all)
  target_compile_definitions(foothill_objects PUBLIC FOOTHILL_ONE_SIMD_TARGET)
endif()
set_source_files_properties(api/library.cpp PROPERTIES COMPILE_DEFINITIONS
  "FOOTHILL_VERSION_MAJOR=${PROJECT_VERSION_MAJOR};FOOTHILL_VERSION_MINOR=${PROJECT_VERSION_MINOR};FOOTHILL_VERSION_PATCH=${PROJECT_VERSION_PATCH}")

set(FOOTHILL_ABI_VERSION 1)
set(FOOTHILL_ABI_VERSION ${FOOTHILL_ABI_VERSION} PARENT_SCOPE)

add_library(foothill SHARED)
add_library(Foothill::foothill ALIAS foothill)
target_link_libraries(foothill PRIVATE foothill_objects)
target_include_directories(foothill INTERFACE
  $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include/aclnnop>)
# nodelete: dlclose must not unmap code that the library's threads are still running.
target_link_options(foothill PRIVATE
  LINKER:--version-script=${CMAKE_CURRENT_SOURCE_DIR}/exports.map LINKER:-z,nodelete LINKER:--as-needed)
set_target_properties(foothill PROPERTIES
  SOVERSION ${FOOTHILL_ABI_VERSION}
  LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64
  LINK_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
