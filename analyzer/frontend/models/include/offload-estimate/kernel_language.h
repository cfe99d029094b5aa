// The keywords of CUDA and HIP, and the C library that their compilers include unasked.

#pragma once
#pragma clang system_header

#if defined(__CUDA__) || defined(__HIP__)
#define __host__ __attribute__((host))
#define __device__ __attribute__((device))
#define __global__ __attribute__((global))
#define __constant__ __attribute__((constant))
#include "kernel_keywords.h"
#else
#define __host__
#define __device__
#define __global__
#define __shared__
#define __constant__
#define __managed__
#endif
#define __forceinline__ __inline__
#define __inline_hint__
#define __maxnreg__(count)
#define __builtin_align__(bytes) __align__(bytes)
#define __grid_constant__
#if defined(__CUDA__) && !defined(__HIP__)
#define __launch_bounds__(threads, ...) __attribute__((launch_bounds(threads)))
#else
#define __launch_bounds__(...)
#endif
#define __cluster_dims__(...)
#define __align__(bytes) __attribute__((aligned(bytes)))

// Device code may call the C library. Operator new must keep the side that Clang gives it.
#if defined(__CUDA__) || defined(__HIP__)
#include <cstddef>
#pragma clang force_cuda_host_device begin
#include <stdlib.h>
#pragma clang force_cuda_host_device end
#include <new>
#pragma clang force_cuda_host_device begin
#endif

#include <assert.h>
#include <limits.h>
// Without this, libstdc++ would bring in its templates, whose other overloads come later.
#pragma push_macro("_GLIBCXX_INCLUDE_NEXT_C_HEADERS")
#define _GLIBCXX_INCLUDE_NEXT_C_HEADERS
#include <math.h>
#pragma pop_macro("_GLIBCXX_INCLUDE_NEXT_C_HEADERS")
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#pragma clang force_cuda_host_device end

// The C++ overloads are constexpr, which lets both sides call them, but for these.
#include <math.h>
#if defined(__CUDA__) || defined(__HIP__)
namespace std {
__device__ float frexp(float, int *), modf(float, float *), remquo(float, float, int *);
} // namespace std
using std::frexp;
using std::modf;
using std::remquo;
#endif
