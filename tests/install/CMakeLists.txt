# Built here only so that the linters know its flags: the test compiles its own copy.
add_library(dlopen_all OBJECT dlopen_all.c)
foothill_set_warnings(dlopen_all)

if(NOT FOOTHILL_SANITIZE AND NOT CMAKE_CROSSCOMPILING)
  add_test(NAME install COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_prefix.sh ${PROJECT_BINARY_DIR})
endif()
