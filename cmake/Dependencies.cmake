# find_package, with a message that says what to install.
macro(foothill_require package debian others)
  find_package(${package} ${ARGN} QUIET)
  if(NOT ${package}_FOUND)
    message(FATAL_ERROR "Foothill needs the development files of ${package}. Install ${debian} on Debian or "
      "Ubuntu, or ${others} on Fedora or openEuler.")
  endif()
endmacro()

find_package(Threads REQUIRED)
foothill_require(fmt libfmt-dev fmt-devel)
foothill_require(hwy libhwy-dev highway-devel)
