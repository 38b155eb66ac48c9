target_sources(foothill_cpu_kernels PRIVATE argmax.cpp cumsum.cpp softmax.cpp walk.cpp)
