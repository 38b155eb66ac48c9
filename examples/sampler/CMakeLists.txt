add_library(sampler STATIC sampler.cpp)
target_include_directories(sampler PUBLIC .)
target_link_libraries(sampler PUBLIC Foothill::foothill)
set_target_properties(sampler PROPERTIES POSITION_INDEPENDENT_CODE ON) # The benchmark loads it into Python.
foothill_set_warnings(sampler)

add_executable(sample_tokens main.cpp)
target_link_libraries(sample_tokens PRIVATE sampler)
foothill_set_warnings(sample_tokens)
