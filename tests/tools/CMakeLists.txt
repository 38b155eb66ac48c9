# The command, its reports, chip profiles and the timeline.

function(foothill_add_tool_test target)
  add_executable(${target} ${ARGN})
  target_include_directories(${target} PRIVATE ../runtime)
  target_link_libraries(${target} PRIVATE runtime_harness)
  foothill_set_warnings(${target})
endfunction()

foothill_add_tool_test(chips_test chips_test.cpp)
add_test(NAME tools.chips COMMAND chips_test)
set_tests_properties(tools.chips PROPERTIES SKIP_RETURN_CODE 77)

# These are in Python, for its strict JSON parser and its handling of processes.
foothill_add_tool_test(timeline_scenes timeline_scenes.cpp)
add_test(NAME tools.timeline
  COMMAND python3 ${CMAKE_CURRENT_SOURCE_DIR}/timeline_test.py $<TARGET_FILE:timeline_scenes>)
add_test(NAME tools.command
  COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/command_test.py $<TARGET_FILE:foothill_cli> ${PROJECT_VERSION})
foothill_add_tool_test(finding_scenes finding_scenes.cpp)
add_test(NAME tools.findings COMMAND python3 -B ${CMAKE_CURRENT_SOURCE_DIR}/findings_test.py
  $<TARGET_FILE:foothill_cli> $<TARGET_FILE:finding_scenes> ${CMAKE_CTEST_COMMAND})

# The timeline stands between the runtime and its queues, and must change none of their rules.
add_test(NAME tools.traced_runtime
  COMMAND runtime_test --gtest_brief=1 "--gtest_filter=Concurrency.*:Streams.*:Events.*:Faults.*:Copies.*")
set_tests_properties(tools.traced_runtime PROPERTIES LABELS concurrent SKIP_RETURN_CODE 77 TIMEOUT 300
  ENVIRONMENT FOOTHILL_TRACE=${CMAKE_CURRENT_BINARY_DIR}/traced_runtime.json)
