// Stand-in for CUDA.

#pragma once

#include "offload-estimate/kernel_language.h"
#include "offload-estimate/kernel_vectors.h"

// Programs test these to see what has been included.
#define __CUDA_RUNTIME_H__
#define __CUDA_RUNTIME_API_H__
#define __DRIVER_TYPES_H__
#define CUDART_VERSION 12000
#define CUDA_VERSION CUDART_VERSION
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
#define OFFLOAD_GPU_MAKE(name) make_cuda##name
#define OFFLOAD_GPU_PROPERTIES cudaDeviceProp
#define OFFLOAD_GPU_ATTRIBUTE enum cudaDeviceAttr
#include "offload-estimate/kernel_runtime.h"

typedef enum {
  CUDA_R_32F = 0,
  CUDA_R_64F = 1,
  CUDA_R_16F = 2,
  CUDA_R_8I = 3,
  CUDA_C_32F = 4,
  CUDA_C_64F = 5,
  CUDA_R_32I = 10,
  CUDA_R_16BF = 14
} cudaDataType,
    cudaDataType_t;

enum cudaMemLocationType {
  cudaMemLocationTypeInvalid,
  cudaMemLocationTypeDevice,
  cudaMemLocationTypeHost
};
typedef struct cudaMemLocation {
  enum cudaMemLocationType type;
  int id;
} cudaMemLocation;
#ifdef __cplusplus // As CUDA 13 has them.
cudaError_t cudaMemPrefetchAsync(const void *, size_t, cudaMemLocation, unsigned, cudaStream_t = 0);
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, cudaMemLocation);
#endif

#define cudaStreamLegacy ((cudaStream_t)1)
#define cudaStreamPerThread ((cudaStream_t)2)
typedef unsigned long long cudaTextureObject_t;
