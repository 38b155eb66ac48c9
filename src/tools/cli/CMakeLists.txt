# The commands are part of the library, and the programs only launch them.
foothill_add_objects(foothill_commands dispatch.cpp env.cpp findings.cpp info.cpp npu_smi.cpp process.cpp run.cpp scan.cpp)
target_link_libraries(foothill_commands PUBLIC foothill_runtime)

# For `foothill scan`: the headers' own names, and those of all that they declare.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/include/acl*.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
foreach(header ${headers})
  file(READ ${header} text)
  string(REGEX MATCHALL "[aA]cl[a-z]*[A-Z][A-Za-z0-9]*" names "${text}")
  cmake_path(GET header FILENAME name)
  list(APPEND known_names ${name} ${names})
endforeach()
list(REMOVE_DUPLICATES known_names)
list(JOIN known_names "\",\n\"" known_names)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/known_names.inc CONTENT [["@known_names@"]] @ONLY)

function(foothill_add_launcher target name)
  add_executable(${target} launcher.cpp)
  foothill_set_warnings(${target})
  target_include_directories(${target} PRIVATE ../.. ${PROJECT_BINARY_DIR}/generated)
  target_link_libraries(${target} PRIVATE ${CMAKE_DL_LIBS})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
  add_dependencies(${target} foothill)
endfunction()

foothill_add_launcher(foothill_cli foothill)
foothill_add_launcher(foothill_npu_smi npu-smi)
