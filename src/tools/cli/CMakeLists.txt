# It holds its own copy of the library's code, so that `foothill info` needs nothing exported for its sake.
add_executable(foothill_cli findings.cpp info.cpp main.cpp npu_smi.cpp process.cpp run.cpp scan.cpp)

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

foothill_set_warnings(foothill_cli)
target_link_libraries(foothill_cli PRIVATE foothill_core foothill_runtime foothill_operators foothill_cpu_kernels)
target_link_options(foothill_cli PRIVATE LINKER:--as-needed)
set_target_properties(foothill_cli PROPERTIES
  OUTPUT_NAME foothill RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(foothill_cli foothill foothill_unsupported)
