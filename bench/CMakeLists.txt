foreach(program growth small_call)
  add_executable(${program} ${program}.cpp)
  target_link_libraries(${program} PRIVATE foothill)
  foothill_set_warnings(${program})
endforeach()

add_library(sampler_shim MODULE sampler_shim.cpp)
target_link_libraries(sampler_shim PRIVATE sampler)
foothill_set_warnings(sampler_shim)

add_library(peak MODULE peak.cpp)
target_include_directories(peak PRIVATE .)
target_link_libraries(peak PRIVATE hwy::hwy)
foothill_set_warnings(peak)

# These read the tests' table of operators.
if(FOOTHILL_BUILD_TESTS)
  add_library(bound_call MODULE bound_call.cpp)
  add_executable(time_rows time_rows.cpp)
  foreach(target bound_call time_rows)
    target_link_libraries(${target} PRIVATE operator_table)
    foothill_set_warnings(${target})
  endforeach()
endif()
