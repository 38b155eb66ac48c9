# The runtime's tests. They see the public headers alone, and run on the back end that FOOTHILL_BACKEND names.

add_library(runtime_harness OBJECT forked.cpp harness.cpp main.cpp)
target_link_libraries(runtime_harness PUBLIC foothill GTest::gtest Threads::Threads $<LINK_ONLY:operator_table>)
target_include_directories(runtime_harness PUBLIC ..)
# A cross-compiled test starts its children through the emulator: each of its words, quoted and with a comma.
list(TRANSFORM CMAKE_CROSSCOMPILING_EMULATOR REPLACE ".+" [["\0",]] OUTPUT_VARIABLE emulator)
string(JOIN "" emulator ${emulator})
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS "FOOTHILL_EMULATOR=${emulator}")
# Assertions are slow to optimise, and the time of a run is spent in the library.
target_compile_options(runtime_harness PUBLIC -O0)

add_executable(runtime_test
  abi_pins.cpp
  callback_test.cpp
  concurrency_test.cpp
  descriptor_test.cpp
  device_test.cpp
  event_test.cpp
  executor_test.cpp
  fault_test.cpp
  graph_test.cpp
  growth_test.cpp
  limits_test.cpp
  memory_test.cpp
  options_test.cpp
  process_test.cpp
  registered_test.cpp
  settings_test.cpp
  single_operator_test.cpp
  stream_test.cpp
  virtual_memory_test.cpp)
# The checker is expected to name its source lines.
set_source_files_properties(limits_test.cpp PROPERTIES COMPILE_OPTIONS -g)
target_link_libraries(runtime_test PRIVATE runtime_harness foothill_unsupported)

# A program of its own, because it replaces operator new.
add_executable(allocation_failure_test allocation_failure_test.cpp)
target_link_libraries(allocation_failure_test PRIVATE runtime_harness)

# Programs include the operators' headers by any of three paths.
file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/include/aclnnop ${PROJECT_SOURCE_DIR}/include/aclnnop/*.h)
list(TRANSFORM headers REPLACE "(.+)" "#include <aclnnop/\\1>\n#include \"\\1\"\n#include <aclnnop/level2/\\1>\n")
string(JOIN "" includes ${headers})
file(CONFIGURE OUTPUT every_operator.h CONTENT "${includes}")

add_executable(c11_test c11_test.c)
target_include_directories(c11_test PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
set_target_properties(c11_test PROPERTIES C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF)
target_compile_options(c11_test PRIVATE -pedantic-errors -Wstrict-prototypes)
target_link_libraries(c11_test PRIVATE foothill)

foreach(target runtime_harness runtime_test allocation_failure_test c11_test)
  foothill_set_warnings(${target})
endforeach()

set(concurrent_suites "Concurrency.*:Streams.*:Events.*:Faults.*:Executors.*:Contexts.*:Memory.*:Copies.*")
string(APPEND concurrent_suites ":EarlyWaits.*:Callbacks.*:Registered.*:Batches.*:Graphs.*:VirtualMemory.*")
set(process_suites "Settings.*:Fork.*:Exit.*:Growth.*:Limits.*:FaultsAtCleanUp.*")
add_test(NAME runtime.api COMMAND runtime_test "--gtest_filter=-${concurrent_suites}:${process_suites}")
add_test(NAME runtime.concurrent COMMAND runtime_test "--gtest_filter=${concurrent_suites}")
add_test(NAME runtime.process COMMAND runtime_test "--gtest_filter=${process_suites}")
add_test(NAME runtime.allocation_failure COMMAND allocation_failure_test)
add_test(NAME runtime.c11 COMMAND c11_test)
add_test(NAME runtime.statics COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_statics.sh $<TARGET_FILE:foothill>)

# A sanitizer has threads and mappings of its own.
if(NOT FOOTHILL_SANITIZE)
  add_executable(loading_test loading_test.c)
  target_link_libraries(loading_test PRIVATE foothill)
  foothill_set_warnings(loading_test)
  add_test(NAME runtime.loading COMMAND loading_test)
endif()

set_tests_properties(runtime.api runtime.concurrent runtime.process runtime.allocation_failure runtime.c11
  PROPERTIES SKIP_RETURN_CODE 77 TIMEOUT 300)
# A pool of several threads, however few cores the machine has.
set_tests_properties(runtime.concurrent PROPERTIES LABELS concurrent ENVIRONMENT FOOTHILL_THREADS=4)
