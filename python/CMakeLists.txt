# The extension module. pip builds it through scikit-build-core, which pyproject.toml configures to install the
# prefix as foothill/toolkit.
foothill_require(Python 3.10 python3-dev python3-devel COMPONENTS Interpreter Development.Module)
find_package(nanobind CONFIG REQUIRED)

nanobind_add_module(_native NOMINSIZE NB_SUPPRESS_WARNINGS
  src/arithmetic.cpp src/array.cpp src/indexing.cpp src/library.cpp src/linalg.cpp src/module.cpp src/sequences.cpp
  src/sorting.cpp)
foothill_set_warnings(_native)
target_link_libraries(_native PRIVATE foothill_core ${CMAKE_DL_LIBS})
foothill_export_only(_native ${CMAKE_CURRENT_SOURCE_DIR}/src/exports.map)
foothill_find_libraries_in(_native $ORIGIN/toolkit/lib64/bundled)
install(TARGETS _native LIBRARY DESTINATION ${SKBUILD_PLATLIB_DIR}/foothill)

# nanobind is linked in, and so is the hash map that it carries, whose notice heads its source.
file(GLOB nanobind_notice ${nanobind_DIR}/../../nanobind-*.dist-info/licenses/LICENSE)
install(FILES ${nanobind_notice} DESTINATION ${FOOTHILL_NOTICES} RENAME nanobind.txt)
file(READ ${nanobind_DIR}/../ext/robin_map/include/tsl/robin_map.h robin_map)
string(FIND "${robin_map}" "*/" notice_end)
string(SUBSTRING "${robin_map}" 0 ${notice_end} robin_map)
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt "${robin_map}*/\n")
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/robin-map.txt DESTINATION ${FOOTHILL_NOTICES})
