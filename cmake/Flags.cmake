# Compiler settings for this project's own targets. None of them reaches a parent project.
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)

# Results must not depend on whether the compiler chose to fuse a product and a sum.
add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-ffp-contract=off>)

# A parent project that has chosen no build type should still get fast kernels.
add_compile_options("$<$<AND:$<CONFIG:>,$<COMPILE_LANGUAGE:CXX>>:-O3;-DNDEBUG>")

# A target whose FOOTHILL_UNSANITIZED property is on compiles as in a plain build, so ccache has it already.
if(FOOTHILL_SANITIZE)
  set(sanitized -fsanitize=${FOOTHILL_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer -O1 -g1
    -D_GLIBCXX_ASSERTIONS)
  add_compile_options("$<$<NOT:$<BOOL:$<TARGET_PROPERTY:FOOTHILL_UNSANITIZED>>>:${sanitized}>")
  add_link_options(-fsanitize=${FOOTHILL_SANITIZE})
endif()

find_program(FOOTHILL_CCACHE ccache)
if(PROJECT_IS_TOP_LEVEL AND FOOTHILL_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  set(CMAKE_CXX_COMPILER_LAUNCHER ${FOOTHILL_CCACHE})
endif()

function(foothill_set_warnings target)
  set(warnings -Wall -Wextra -Wshadow $<$<BOOL:${FOOTHILL_WARNINGS_AS_ERRORS}>:-Werror>)
  target_compile_options(${target} PRIVATE "$<$<COMPILE_LANGUAGE:C,CXX>:${warnings}>")
endfunction()

# Hides all but the symbols in a version script. nodelete: dlclose must not unmap code that threads still run.
# -Bsymbolic-functions: another library's function of the same name must not take this one's own calls.
function(foothill_export_only target script)
  target_link_options(${target} PRIVATE
    LINKER:--version-script=${script} LINKER:-z,nodelete LINKER:--as-needed LINKER:-Bsymbolic-functions)
  set_target_properties(${target} PROPERTIES
    LINK_DEPENDS ${script} LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib64)
endfunction()

# Where an installed target finds what it links. As an RPATH, which LD_LIBRARY_PATH cannot override, and which leaves
# the program's own in force: conda's Python finds its newer C++ runtime that way.
function(foothill_find_libraries_in target)
  set_target_properties(${target} PROPERTIES INSTALL_RPATH "${ARGN}")
  target_link_options(${target} PRIVATE LINKER:--disable-new-dtags)
endfunction()
