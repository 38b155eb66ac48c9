target_sources(foothill_cpu_kernels PRIVATE arg_pool.cpp axis_map.cpp convolution.cpp grid.cpp nearest.cpp pool.cpp resample.cpp unfold.cpp)
