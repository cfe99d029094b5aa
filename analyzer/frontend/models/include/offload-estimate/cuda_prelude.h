// What nvcc declares before the first line of a .cu file.
//
// The runtime's declarations come from a toolkit if one is on the include path. They are read as a
// host compiler would read them, so the functions of device code are always those declared here.

#pragma once
#pragma clang system_header

#include "kernel_language.h"

#include <cuda_runtime.h>

#ifndef __CUDACC__
#define __CUDACC__ 1
#endif
#define __CUDACC_EXTENDED_LAMBDA__ 1

// Clang calls one of these for <<<...>>>.
extern "C" cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0, cudaStream_t = 0);
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, struct CUstream_st * = 0);

#include "kernel_functions.h"
