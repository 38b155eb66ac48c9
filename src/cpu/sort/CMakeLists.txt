target_sources(foothill_objects PRIVATE sort.cpp)
