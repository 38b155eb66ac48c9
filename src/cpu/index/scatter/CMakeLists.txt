target_sources(foothill_cpu_kernels PRIVATE buckets.cpp geometry.cpp scatter.cpp slabs.cpp packed_strips.cpp strips.cpp tally.cpp targets.cpp update.cpp)
