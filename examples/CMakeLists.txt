foreach(example compress_image noise_race sort sort_raw tour)
  add_executable(${example} ${example}.cpp)
  target_link_libraries(${example} PRIVATE Foothill::foothill)
  foothill_set_warnings(${example})
endforeach()

# So that the checker can name its source lines.
target_compile_options(noise_race PRIVATE -g)

add_subdirectory(sampler)
