# Lays out a prefix as Ascend programs expect to find their toolkit. It has no links and no empty folders, since a
# wheel can hold neither.
install(TARGETS foothill_cli foothill_npu_smi RUNTIME DESTINATION bin)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/set_env.sh DESTINATION .)
install(FILES ${PROJECT_SOURCE_DIR}/cmake/setenv.bash DESTINATION bin)

set(linked ascendcl acl_op_compiler nnopbase opapi)
set(also_linked acl_rt opapi_math opapi_nn)
set(others foothill acl_tdt_channel ge_runner graph)
foreach(names linked also_linked others)
  list(TRANSFORM ${names} PREPEND foothill_as_)
endforeach()
install(TARGETS foothill_api foothill ${linked} EXPORT Foothill
  LIBRARY DESTINATION lib64 INCLUDES DESTINATION include include/aclnnop)
install(TARGETS foothill_unsupported ${also_linked} ${others} LIBRARY DESTINATION lib64)
if(TARGET foothill_cuda)
  install(TARGETS foothill_cuda LIBRARY DESTINATION lib64)
endif()

# Older projects look under runtime/.
foreach(folder include runtime/include)
  install(DIRECTORY ${PROJECT_SOURCE_DIR}/include/ ${PROJECT_BINARY_DIR}/include/ DESTINATION ${folder})
endforeach()
install(TARGETS ${linked} ${also_linked} LIBRARY DESTINATION runtime/lib64)
install(TARGETS ${linked} ${also_linked} foothill_as_ascend_hal LIBRARY DESTINATION runtime/lib64/stub)

# The build tree has them too, so that it can serve as a prefix.
foreach(folder compiler opp)
  file(CONFIGURE OUTPUT ${folder}/README.txt CONTENT "torch_npu refuses a toolkit that lacks this folder.\n")
  install(FILES ${PROJECT_BINARY_DIR}/${folder}/README.txt DESTINATION ${folder})
endforeach()

include(${CMAKE_CURRENT_LIST_DIR}/Bundle.cmake)
