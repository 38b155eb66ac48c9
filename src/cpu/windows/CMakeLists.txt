target_sources(foothill_cpu_kernels PRIVATE convolution.cpp nearest.cpp pool.cpp unfold.cpp)
