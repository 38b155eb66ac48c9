target_sources(foothill_cpu_kernels PRIVATE attention.cpp gradient.cpp rotary.cpp running_softmax.cpp)
