target_sources(foothill_cpu_kernels PRIVATE matmul.cpp matrix.cpp output_tiles.cpp product.cpp thin.cpp thin_quantised.cpp tile.cpp)
