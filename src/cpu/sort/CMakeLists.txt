target_sources(foothill_cpu_kernels PRIVATE bisection.cpp broadcast.cpp loops.cpp sort.cpp ties.cpp)
