// Stand-in for CUDA.

#pragma once

#include "offload-estimate/kernel_language.h"
#include "offload-estimate/kernel_vectors.h"

// Programs test these to see what has been included.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000
#define CUDART_CB
// The CUDA back end of an installed Thrust needs the rest of a toolkit.
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

enum cudaDeviceAttr {
  cudaDevAttrMaxThreadsPerBlock,
  cudaDevAttrMaxBlockDimX,
  cudaDevAttrMaxGridDimX,
  cudaDevAttrMaxSharedMemoryPerBlock,
  cudaDevAttrMaxSharedMemoryPerBlockOptin,
  cudaDevAttrWarpSize,
  cudaDevAttrClockRate,
  cudaDevAttrMultiProcessorCount,
  cudaDevAttrIntegrated,
  cudaDevAttrCanMapHostMemory,
  cudaDevAttrComputeMode,
  cudaDevAttrGpuOverlap,
  cudaDevAttrMemoryClockRate,
  cudaDevAttrGlobalMemoryBusWidth,
  cudaDevAttrL2CacheSize,
  cudaDevAttrMaxThreadsPerMultiProcessor,
  cudaDevAttrComputeCapabilityMajor,
  cudaDevAttrComputeCapabilityMinor,
  cudaDevAttrManagedMemory,
  cudaDevAttrConcurrentManagedAccess,
  cudaDevAttrCooperativeLaunch,
  cudaDevAttrMemoryPoolsSupported
};

#define OFFLOAD_GPU(name) cuda##name
#define OFFLOAD_GPU_HANDLE(name) CU##name##_st
#define OFFLOAD_GPU_PROPERTIES cudaDeviceProp
#define OFFLOAD_GPU_ATTRIBUTE enum cudaDeviceAttr
#include "offload-estimate/kernel_runtime.h"

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
typedef unsigned long long cudaTextureObject_t;
