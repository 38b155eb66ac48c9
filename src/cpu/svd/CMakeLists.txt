target_sources(foothill_objects PRIVATE bidiagonal.cpp blas.cpp householder.cpp jacobi.cpp qr_iteration.cpp svd.cpp)
