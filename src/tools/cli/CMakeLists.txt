# It holds its own copy of the library's code, so that `foothill info` needs nothing exported for its sake.
add_executable(foothill_cli info.cpp main.cpp npu_smi.cpp process.cpp run.cpp)
foothill_set_warnings(foothill_cli)
target_link_libraries(foothill_cli PRIVATE foothill_core foothill_runtime foothill_operators foothill_cpu_kernels)
target_link_options(foothill_cli PRIVATE LINKER:--as-needed)
set_target_properties(foothill_cli PROPERTIES
  OUTPUT_NAME foothill RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
add_dependencies(foothill_cli foothill foothill_unsupported)
