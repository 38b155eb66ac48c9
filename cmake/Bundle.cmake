# A prefix carries the libraries that Foothill links, and their notices, so that it needs only the C and C++
# runtimes. They are off the library path, where they would shadow a program's own.
foreach(library fmt::fmt hwy::hwy)
  get_target_property(type ${library} TYPE)
  if(type STREQUAL SHARED_LIBRARY)
    install(PROGRAMS $<TARGET_FILE:${library}> DESTINATION lib64/bundled RENAME $<TARGET_SONAME_FILE_NAME:${library}>)
  endif()
endforeach()

set(FOOTHILL_NOTICES share/doc/foothill/notices)
set(FOOTHILL_FMT_NOTICE /usr/share/doc/libfmt-dev/copyright CACHE FILEPATH "fmt's copyright notice and licence")
set(FOOTHILL_HIGHWAY_NOTICE /usr/share/doc/libhwy-dev/copyright CACHE FILEPATH "Highway's copyright notice")
# Optional, for a prefix that stays on a system which keeps them elsewhere. `./dev package` says if one is missing.
install(FILES ${FOOTHILL_FMT_NOTICE} DESTINATION ${FOOTHILL_NOTICES} RENAME fmt.txt OPTIONAL)
install(FILES ${FOOTHILL_HIGHWAY_NOTICE} DESTINATION ${FOOTHILL_NOTICES} RENAME highway.txt OPTIONAL)
install(FILES /usr/share/common-licenses/Apache-2.0 DESTINATION ${FOOTHILL_NOTICES} RENAME Apache-2.0.txt OPTIONAL)
if(TARGET foothill_cuda)
  file(CONFIGURE OUTPUT cuda_notice.txt CONTENT
    "libfoothill_cuda.so holds NVIDIA's CUDA runtime library, to which the CUDA Toolkit's licence agreement applies.\n")
  install(FILES ${PROJECT_BINARY_DIR}/cuda_notice.txt DESTINATION ${FOOTHILL_NOTICES} RENAME cuda.txt)
endif()
