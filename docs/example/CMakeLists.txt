cmake_minimum_required(VERSION 3.22)
project(york CXX)

find_package(permlens REQUIRED)
add_executable(york york.cpp)
target_link_libraries(york PRIVATE permlens::core)
