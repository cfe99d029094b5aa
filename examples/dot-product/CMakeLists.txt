cmake_minimum_required(VERSION 3.16)
project(dot-product LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 17)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

add_executable(dot-product src/main.cpp src/dot.cpp src/nbody.cpp)
target_include_directories(dot-product PRIVATE include)
