target_sources(foothill_cpu_kernels PRIVATE bidiagonal.cpp divide_and_conquer.cpp householder.cpp jacobi.cpp qr_iteration.cpp secular.cpp substitution.cpp svd.cpp)
