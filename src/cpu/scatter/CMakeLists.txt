target_sources(foothill_cpu_kernels PRIVATE buckets.cpp geometry.cpp scatter.cpp slabs.cpp strips.cpp tally.cpp targets.cpp update.cpp)
