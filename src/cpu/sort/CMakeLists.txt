target_sources(foothill_cpu_kernels PRIVATE bisection.cpp loops.cpp sort.cpp ties.cpp)
