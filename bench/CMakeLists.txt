add_executable(small_call small_call.cpp)
target_link_libraries(small_call PRIVATE foothill)
foothill_set_warnings(small_call)

add_library(bound_call MODULE bound_call.cpp)
target_link_libraries(bound_call PRIVATE foothill)
foothill_set_warnings(bound_call)
