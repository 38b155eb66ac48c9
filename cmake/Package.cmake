# How other build systems find an installed prefix, and the archives that carry one. All of it can be moved.
include(CMakePackageConfigHelpers)

# Not under lib64, where CMake on Debian does not look.
set(config_folder share/cmake/Foothill)
install(EXPORT Foothill NAMESPACE Foothill:: FILE FoothillConfig.cmake DESTINATION ${config_folder})
# A program written for one release works with every later one.
write_basic_package_version_file(FoothillConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES ${PROJECT_BINARY_DIR}/FoothillConfigVersion.cmake DESTINATION ${config_folder})

configure_file(${PROJECT_SOURCE_DIR}/cmake/foothill.pc.in foothill.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/foothill.pc DESTINATION lib64/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR TGZ)
  set(CPACK_PACKAGE_NAME foothill)
  set(CPACK_PACKAGE_FILE_NAME foothill-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
  set(CPACK_PACKAGE_CONTACT "Foothill maintainers")
  set(CPACK_PACKAGE_DESCRIPTION "Builds and runs programs written for an Ascend NPU on an ordinary computer.")
  set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_SOURCE_DIR}/cmake/PackageFormats.cmake)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libdw1)  # For source lines in the checker's reports.
  include(CPack)
endif()
