target_sources(foothill_objects PRIVATE loops.cpp sort.cpp)
