# Lays out a prefix as Ascend programs expect to find their toolkit.
install(TARGETS foothill_cli RUNTIME DESTINATION bin)
install(TARGETS foothill EXPORT Foothill LIBRARY DESTINATION lib64 INCLUDES DESTINATION include include/aclnnop)
install(TARGETS foothill_unsupported LIBRARY DESTINATION lib64)
if(TARGET foothill_cuda)
  install(TARGETS foothill_cuda LIBRARY DESTINATION lib64)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION include)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/set_env.sh DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/setenv.bash DESTINATION bin)

# Makes the link in the build tree too, which programs can then use as a prefix's libraries.
function(foothill_install_link folder name target)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  file(CREATE_LINK ${target} ${PROJECT_BINARY_DIR}/${folder}/${name} SYMBOLIC)
  install(FILES ${PROJECT_BINARY_DIR}/${folder}/${name} DESTINATION ${folder})
endfunction()

foothill_install_link(bin npu-smi foothill)

# Every name is a link to the one library, so all share one state and each reaches every symbol. A program that
# is linked through any of them asks for the library by its own name.
set(library libfoothill.so.${FOOTHILL_ABI_VERSION})
foreach(name ascendcl acl_op_compiler acl_rt nnopbase opapi opapi_math opapi_nn)
  foothill_install_link(lib64 lib${name}.so ${library})
  foothill_install_link(runtime/lib64 lib${name}.so ../../lib64/${library})
  foothill_install_link(runtime/lib64/stub lib${name}.so ../../../lib64/${library})
endforeach()
foothill_install_link(runtime/lib64 ${library} ../../lib64/${library})
foothill_install_link(runtime/lib64/stub ${library} ../../../lib64/${library})
# torch_npu loads these, and calls nothing in them.
foreach(name acl_tdt_channel ge_runner graph)
  foothill_install_link(lib64 lib${name}.so ${library})
endforeach()
# Programs link it and call nothing in it. It stays off the library path, where torch_npu would ask it for devices.
foothill_install_link(runtime/lib64/stub libascend_hal.so ${library})

# torch_npu refuses a prefix that lacks these folders.
foreach(folder compiler opp)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/${folder})
  install(DIRECTORY ${PROJECT_BINARY_DIR}/${folder} DESTINATION .)
endforeach()

# install(FILES) refuses a link to a folder.
file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/links)
file(CREATE_LINK ../include ${PROJECT_BINARY_DIR}/links/include SYMBOLIC)
install(DIRECTORY ${PROJECT_BINARY_DIR}/links/ DESTINATION runtime)
