add_executable(checker_test
  data_test.cpp
  descriptors_test.cpp
  devices_test.cpp
  graphs_and_mappings_test.cpp
  host_access_test.cpp
  memory_test.cpp
  non_finite_test.cpp
  operators_test.cpp
  order_test.cpp
  report_test.cpp
  unwritten_test.cpp)
target_link_libraries(checker_test PRIVATE runtime_harness)
foothill_set_warnings(checker_test)
# Their reports are expected to name their source lines.
set_source_files_properties(host_access_test.cpp non_finite_test.cpp report_test.cpp PROPERTIES COMPILE_OPTIONS -g)

add_test(NAME checker.rules COMMAND checker_test --gtest_filter=Checker*-*CheckerOnOperator*)
add_test(NAME checker.operators COMMAND checker_test --gtest_filter=*CheckerOnOperator*)
add_test(NAME checker.threads COMMAND checker_test --gtest_filter=CheckerOnHost.*:CheckerOnStreams.*)
set_tests_properties(checker.threads PROPERTIES LABELS concurrent)

# It reads the size of the C library's heap, which a sanitizer replaces.
if(NOT FOOTHILL_SANITIZE)
  add_test(NAME checker.bounded COMMAND checker_test --gtest_filter=HugeChecker.*)
endif()

# Correct programs raise no alarm. Some conformance cases use odd random offsets on purpose, and are warned of.
# Those that expect no workspace are left out, since the checker has every operator ask for one.
add_test(NAME checker.conformance COMMAND conformance_test --gtest_brief=1
  --gtest_filter=-Huge*:AcrossProcesses*:*Routes*:Workspace.*:*WorkspaceStays*:*SideOutputsMayOverlap*:Rotation.InPlace*)
# The one left out frees memory that is in use, on purpose.
add_test(NAME checker.concurrency COMMAND runtime_test --gtest_brief=1 --gtest_filter=Concurrency.*-*ComeAndGo)
set_tests_properties(checker.concurrency PROPERTIES LABELS concurrent)
set_tests_properties(checker.conformance checker.concurrency PROPERTIES
  ENVIRONMENT "FOOTHILL_CHECK=1;FOOTHILL_SUPPRESS=${CMAKE_CURRENT_SOURCE_DIR}/conformance.supp"
  PASS_REGULAR_EXPRESSION "PASSED.*foothill: summary: 0 errors"
  FAIL_REGULAR_EXPRESSION "FAILED;warning: leak;Sanitizer")

if(FOOTHILL_BUILD_EXAMPLES)
  set(checked_example foothill_cli run --check -- $<TARGET_FILE:noise_race>)
  add_test(NAME checker.example_report COMMAND ${checked_example})
  add_test(NAME checker.example_status COMMAND ${checked_example})
  add_test(NAME checker.example_fixed COMMAND ${checked_example} --fixed)
  set_tests_properties(checker.example_report PROPERTIES
    PASS_REGULAR_EXPRESSION "race between streams.*noise_race.cpp:[0-9]+ in main.*summary: 1 error, 0 warnings")
  set_tests_properties(checker.example_status PROPERTIES WILL_FAIL ON)
  set_tests_properties(checker.example_fixed PROPERTIES FAIL_REGULAR_EXPRESSION "foothill: warning")
endif()
