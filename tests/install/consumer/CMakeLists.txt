# A project that knows Foothill only as an installed package.
cmake_minimum_required(VERSION 3.16)
project(Consumer CXX)

find_package(Foothill 0.1 REQUIRED)

add_executable(tour tour.cpp)
target_compile_features(tour PRIVATE cxx_std_17)
target_link_libraries(tour PRIVATE Foothill::foothill)
