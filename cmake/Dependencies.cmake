# find_package, with a message that says what to install.
macro(foothill_require package oldest debian others)
  find_package(${package} ${oldest} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "Foothill needs the development files of ${package} ${oldest} or later. Install ${debian} on "
      "Debian or Ubuntu, or ${others} on Fedora or openEuler. If your system's is older, name the prefix of a newer "
      "one in CMAKE_PREFIX_PATH.")
  endif()
endmacro()

find_package(Threads REQUIRED)
foothill_require(fmt 8 libfmt-dev fmt-devel)
foothill_require(hwy 1.0.3 libhwy-dev highway-devel)
