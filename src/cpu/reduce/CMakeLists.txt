target_sources(foothill_cpu_kernels PRIVATE argmax.cpp cumsum.cpp norm.cpp running.cpp softmax.cpp totals.cpp walk.cpp)
