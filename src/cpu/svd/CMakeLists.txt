target_sources(foothill_objects PRIVATE svd.cpp)
