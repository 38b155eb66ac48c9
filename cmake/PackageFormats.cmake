# Read by cpack for each format. Under /usr, the library's Ascend names would shadow a real toolkit's.
if(CPACK_GENERATOR STREQUAL DEB)
  set(CPACK_PACKAGING_INSTALL_PREFIX /opt/foothill)
endif()
