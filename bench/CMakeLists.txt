add_executable(small_call small_call.cpp)
target_link_libraries(small_call PRIVATE foothill)
foothill_set_warnings(small_call)

add_library(bound_call MODULE bound_call.cpp)
target_link_libraries(bound_call PRIVATE foothill)
foothill_set_warnings(bound_call)

add_library(sampler_shim MODULE sampler_shim.cpp)
target_link_libraries(sampler_shim PRIVATE sampler)
foothill_set_warnings(sampler_shim)
