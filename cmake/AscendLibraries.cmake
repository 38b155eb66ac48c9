# The libraries that Ascend programs link and open.
#
# Each defines only the functions that its name has on a chip, so a program records the names that it would there.
# They forward to the one real library, so all share one state, and dlsym on any of them finds everything. That
# library has a second name for each function, since the first would lead back to the forwarder.
set(second_name aclFoothillReal_)

# Sets `out` to the functions that the headers of these patterns declare.
function(foothill_declared_in out)
  list(TRANSFORM ARGN PREPEND ${PROJECT_SOURCE_DIR}/include/)
  file(GLOB headers CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${headers})
  set(functions)
  foreach(header ${headers})
    file(READ ${header} text)
    string(REGEX MATCHALL "ACL_FUNC_VISIBILITY[A-Za-z0-9_ *\n]+[ *\n][aA]cl[A-Za-z0-9_]+\\(" found "${text}")
    list(TRANSFORM found REPLACE ".*[ *\n]([A-Za-z0-9_]+)\\($" "\\1")
    list(APPEND functions ${found})
  endforeach()
  set(${out} ${functions} PARENT_SCOPE)
endfunction()

# Adds the target foothill_as_NAME, for libNAME.so with these functions.
function(foothill_add_name name)
  set(target foothill_as_${name})
  list(TRANSFORM ARGN REPLACE ".+" "FORWARD(\\0, ${second_name}\\0)")
  list(JOIN ARGN "\n" forwards)
  configure_file(${PROJECT_SOURCE_DIR}/cmake/forwarding.c.in names/${name}.c)
  add_library(${target} SHARED ${PROJECT_BINARY_DIR}/names/${name}.c)
  target_link_libraries(${target} PRIVATE foothill)
  target_link_options(${target} PRIVATE LINKER:--no-as-needed)
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} EXPORT_NAME ${name}_library
    LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64 BUILD_WITH_INSTALL_RPATH ON)
  # The others are for the copies under runtime/.
  foothill_find_libraries_in(${target} $ORIGIN $ORIGIN/../../lib64 $ORIGIN/../../../lib64)
  add_dependencies(foothill_toolkit ${target})
endfunction()

foothill_declared_in(runtime acl/*.h)
foothill_declared_in(compiler acl/acl_op_compiler.h)
foothill_declared_in(descriptors aclnn/*.h)
foothill_declared_in(operators aclnnop/*.h)

set(aliases "")
foreach(function ${runtime} ${descriptors} ${operators})
  string(APPEND aliases "${second_name}${function} = ${function};\n")
endforeach()
file(CONFIGURE OUTPUT names/aliases.ld CONTENT "${aliases}")
target_link_options(foothill PRIVATE ${PROJECT_BINARY_DIR}/names/aliases.ld)
set_property(TARGET foothill APPEND PROPERTY LINK_DEPENDS ${PROJECT_BINARY_DIR}/names/aliases.ld)

foothill_add_name(foothill ${runtime} ${descriptors} ${operators})
list(REMOVE_ITEM runtime ${compiler})
foothill_add_name(ascendcl ${runtime})
foothill_add_name(acl_rt ${runtime})
foothill_add_name(acl_op_compiler ${compiler})
foothill_add_name(nnopbase ${descriptors})
foreach(name opapi opapi_math opapi_nn)
  foothill_add_name(${name} ${operators})
endforeach()

# Programs link or load these, and call nothing in them.
foreach(name acl_tdt_channel ge_runner graph ascend_hal)
  foothill_add_name(${name})
endforeach()
# It stays off the library path, where torch_npu would ask it for devices. So a program records the runtime instead.
set_target_properties(foothill_as_ascend_hal PROPERTIES NO_SONAME ON LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/names)
target_link_options(foothill_as_ascend_hal PRIVATE LINKER:-soname,libascendcl.so)

# What a CMake project links: the names that a chip has too.
add_library(foothill_api INTERFACE)
add_library(Foothill::foothill ALIAS foothill_api)
set_target_properties(foothill_api PROPERTIES EXPORT_NAME foothill)
target_link_libraries(foothill_api INTERFACE
  foothill_as_ascendcl foothill_as_acl_op_compiler foothill_as_nnopbase foothill_as_opapi)
target_include_directories(foothill_api INTERFACE "$<BUILD_INTERFACE:${FOOTHILL_INCLUDE_FOLDERS}>")
