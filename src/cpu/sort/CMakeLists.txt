target_sources(foothill_cpu_kernels PRIVATE loops.cpp sort.cpp)
