# The extension module. pip builds it through scikit-build-core, which pyproject.toml configures.
find_package(Python 3.10 REQUIRED COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS
  src/arithmetic.cpp src/array.cpp src/indexing.cpp src/linalg.cpp src/module.cpp src/sequences.cpp
  src/sorting.cpp)
foothill_set_warnings(_native)
target_link_libraries(_native PRIVATE foothill_core foothill_runtime foothill_operators foothill_cpu_kernels)
foothill_export_only(_native ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
set_target_properties(_native PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)

install(TARGETS _native LIBRARY DESTINATION foothill COMPONENT python)
