target_sources(foothill_objects PRIVATE scatter.cpp)
