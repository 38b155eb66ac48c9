# Built here only so that the linters know its flags: the test compiles its own copy.
add_library(dlopen_all OBJECT dlopen_all.c)
foothill_set_warnings(dlopen_all)

if(NOT FOOTHILL_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_prefix.sh ${PROJECT_BINARY_DIR})
  add_test(NAME install.packages COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_packages.sh ${PROJECT_BINARY_DIR})
  add_test(NAME install.subproject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_subproject.sh)
  add_test(NAME large.subproject COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_subproject.sh --build CONFIGURATIONS large)
  set_tests_properties(large.subproject PROPERTIES LABELS large)
  # Installing writes a manifest into the build folder.
  set_tests_properties(install install.packages PROPERTIES RESOURCE_LOCK install_manifest)
endif()
