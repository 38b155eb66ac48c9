find_package(GTest REQUIRED)

foreach(folder support ops runtime tools checker cpp_layer sampler cuda internal install large)
  add_subdirectory(${folder})
endforeach()

# The conformance suite, once for each SIMD target and thread count. A target that the processor lacks is skipped.
if(CMAKE_SYSTEM_PROCESSOR MATCHES "aarch64|arm64")
  set(simd_targets neon)
elseif(FOOTHILL_SIMD_TARGETS STREQUAL all)
  set(simd_targets avx512 avx2 sse4 scalar)
else()
  set(simd_targets best)
endif()

# These do not depend on the target.
set(once Huge*:AcrossProcesses*)
set(composed Composed/*)
set(refusals Each/Refusals.*)

foreach(simd IN LISTS simd_targets)
  string(REPLACE best "" setting ${simd})
  foreach(threads 1 2 7)
    set(name conformance.${simd}.${threads})
    add_test(NAME ${name} COMMAND conformance_test --gtest_brief=1 --gtest_filter=-${once}:${composed}:${refusals})
    set_tests_properties(${name} PROPERTIES
      ENVIRONMENT "FOOTHILL_SIMD=${setting};FOOTHILL_THREADS=${threads}" SKIP_RETURN_CODE 77)
  endforeach()
endforeach()

# For the thread sanitizer. The table's other tests are too small to start a thread.
if(FOOTHILL_SANITIZE STREQUAL thread)
  add_test(NAME conformance.table_threads COMMAND conformance_test --gtest_brief=1 --gtest_filter=Each/Operators.Threads*)
  add_test(NAME conformance.other_threads COMMAND conformance_test --gtest_brief=1 --gtest_filter=-${once}:${composed}:Each/*)
  set_tests_properties(conformance.table_threads conformance.other_threads PROPERTIES
    LABELS concurrent ENVIRONMENT FOOTHILL_THREADS=7)
endif()

foreach(part once composed refusals)
  add_test(NAME conformance.${part} COMMAND conformance_test --gtest_brief=1 --gtest_filter=${${part}})
endforeach()
set_tests_properties(conformance.composed PROPERTIES ENVIRONMENT FOOTHILL_THREADS=3)
