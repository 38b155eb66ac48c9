target_sources(foothill_cpu_kernels PRIVATE bidiagonal.cpp blas.cpp divide_and_conquer.cpp householder.cpp jacobi.cpp qr_iteration.cpp svd.cpp)
