# The CUDA back end: a module that the library loads only when FOOTHILL_BACKEND=cuda.
find_package(CUDAToolkit 12.0 REQUIRED)

add_library(foothill_cuda MODULE
  device/backend.cpp
  device/backlog.cpp
  elementwise/dispatch.cpp
  linalg/cusolver.cpp
  reduce/reduce.cu
  device/preload.cpp
  device/queue.cpp
  device/registered.cpp
  simple_kernels.cu
  sort/sort.cu
  linalg/svd.cu
  device/transfer.cpp
)
foothill_add_for_each_family(foothill_cuda elementwise/family.cu)
foothill_set_warnings(foothill_cuda)

# The static runtime finds the driver by itself, so the module loads, and can say so, where there is none.
target_link_libraries(foothill_cuda PRIVATE foothill_core CUDA::cudart_static)

# Some distributions keep cuSOLVER in another folder than the runtime.
get_target_property(cusolver CUDA::cusolver IMPORTED_LOCATION)
cmake_path(GET cusolver PARENT_PATH cusolver_folder)
set_source_files_properties(linalg/cusolver.cpp PROPERTIES
  COMPILE_DEFINITIONS FOOTHILL_CUSOLVER_FOLDER="${cusolver_folder}")

# No fused multiply-add unless the code asks for one, as on the CPU. A register spill is a warning.
set(cuda_flags --fmad=false --expt-relaxed-constexpr -Xcompiler=-ffp-contract=off -Xptxas=--warn-on-spills)
# Its hundreds of kernels are much alike, so they shrink to a fraction.
list(APPEND cuda_flags -Xfatbin=-compress-all)
# fmt 9 turns its constexpr off under nvcc, and then does not compile as C++20.
list(APPEND cuda_flags -DFMT_USE_CONSTEXPR=1)
if(FOOTHILL_WARNINGS_AS_ERRORS)
  list(APPEND cuda_flags --Werror=all-warnings)
endif()
target_compile_options(foothill_cuda PRIVATE "$<$<COMPILE_LANGUAGE:CUDA>:${cuda_flags}>")

foothill_export_only(foothill_cuda ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
foothill_find_libraries_in(foothill_cuda $ORIGIN/bundled)
set_target_properties(foothill_cuda PROPERTIES
  CUDA_STANDARD 20 CUDA_RUNTIME_LIBRARY None CUDA_VISIBILITY_PRESET hidden CXX_VISIBILITY_PRESET hidden)
add_dependencies(foothill_modules foothill_cuda)
