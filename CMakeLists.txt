cmake_minimum_required(VERSION 3.25)

# Clang 22 is needed for its libraries anyway, and builds this twice as fast as g++.
if(NOT DEFINED CMAKE_CXX_COMPILER AND NOT DEFINED ENV{CXX})
  find_program(CMAKE_CXX_COMPILER clang++-22 REQUIRED)
endif()
if(NOT DEFINED CMAKE_C_COMPILER AND NOT DEFINED ENV{CC})
  find_program(CMAKE_C_COMPILER clang-22 REQUIRED)
endif()

project(offload-estimate VERSION 0.1.0 LANGUAGES C CXX
        DESCRIPTION "Estimates the cost and gain of GPU offloading from C and C++ source")

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
option(OFFLOAD_WERROR "Treat compiler warnings as errors" OFF)
set(OFFLOAD_SANITIZE "" CACHE STRING "Sanitizers to build with: address,undefined or thread")

include(cmake/Components.cmake)
add_subdirectory(third_party)
offload_precompiled_header(offload_pch cmake/Precompiled.h LINK offload::llvm)

add_subdirectory(costmodel)
add_subdirectory(analyzer)
add_subdirectory(benchmark)

enable_testing()
add_subdirectory(test EXCLUDE_FROM_ALL)

include(cmake/Install.cmake)
