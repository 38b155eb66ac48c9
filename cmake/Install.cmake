# Lays out a prefix as Ascend programs expect to find their toolkit.
install(TARGETS foothill_cli RUNTIME DESTINATION bin)
install(TARGETS foothill EXPORT Foothill LIBRARY DESTINATION lib64 INCLUDES DESTINATION include include/aclnnop)
if(TARGET foothill_cuda)
  install(TARGETS foothill_cuda LIBRARY DESTINATION lib64)
endif()
install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ DESTINATION include)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/set_env.sh DESTINATION .)

# Every name is a link to the one library, so all share one state and each reaches every symbol.
foreach(name ascendcl acl_rt nnopbase opapi opapi_math opapi_nn)
  set(link ${PROJECT_BINARY_DIR}/lib64/lib${name}.so)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
  file(CREATE_LINK libfoothill.so.${FOOTHILL_ABI_VERSION} ${link} SYMBOLIC)
  install(FILES ${link} DESTINATION lib64)
endforeach()
