# pytorch_test.py needs PyTorch, so ./dev test python runs it.
if(NOT FOOTHILL_BUILD_EXAMPLES)
  return()
endif()

add_executable(sampler_test distribution_test.cpp sampler_test.cpp counted_calls.cpp)
target_link_libraries(sampler_test PRIVATE sampler GTest::gtest_main)
foothill_set_warnings(sampler_test)
foreach(function aclrtMalloc aclrtMallocHost aclrtSynchronizeDevice aclrtSynchronizeEvent aclrtSynchronizeStream
    aclSetAclOpExecutorRepeatable)
  target_link_options(sampler_test PRIVATE LINKER:--wrap=${function})
endforeach()

add_test(NAME sampler COMMAND sampler_test --gtest_brief=1)
set_tests_properties(sampler PROPERTIES LABELS concurrent)

# The one left out draws the same noise again, to compare.
add_test(NAME sampler.checked
  COMMAND foothill_cli run --check -- $<TARGET_FILE:sampler_test> --gtest_brief=1 --gtest_filter=-*NoNoiseIsUsedTwice*)
add_test(NAME example.sample_tokens COMMAND foothill_cli run --check -- $<TARGET_FILE:sample_tokens>)
set_tests_properties(sampler.checked example.sample_tokens PROPERTIES
  FAIL_REGULAR_EXPRESSION "foothill: (error|warning)")
