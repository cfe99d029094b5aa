// Stand-in for HIP.

#pragma once

#include "../offload-estimate/kernel_language.h"
#include "../offload-estimate/kernel_vectors.h"

// The CUDA back end of an installed Thrust needs a CUDA toolkit.
#ifndef THRUST_DEVICE_SYSTEM
#define THRUST_DEVICE_SYSTEM THRUST_DEVICE_SYSTEM_CPP
#endif

typedef enum hipDeviceAttribute_t {
  hipDeviceAttributeMaxThreadsPerBlock,
  hipDeviceAttributeMaxSharedMemoryPerBlock,
  hipDeviceAttributeWarpSize,
  hipDeviceAttributeClockRate,
  hipDeviceAttributeMultiprocessorCount,
  hipDeviceAttributeMaxThreadsPerMultiProcessor,
  hipDeviceAttributeComputeCapabilityMajor,
  hipDeviceAttributeComputeCapabilityMinor,
  hipDeviceAttributeManagedMemory
} hipDeviceAttribute_t;

#define OFFLOAD_GPU(name) hip##name
#define OFFLOAD_GPU_HANDLE(name) ihip_##name
#define OFFLOAD_GPU_MAKE(name) make_hip##name
#define OFFLOAD_GPU_PROPERTIES hipDeviceProp_t
#define OFFLOAD_GPU_ATTRIBUTE hipDeviceAttribute_t
#include "../offload-estimate/kernel_runtime.h"

enum {
  hipHostMallocDefault = 0,
  hipHostMallocPortable = 1,
  hipHostMallocMapped = 2,
  hipHostMallocCoherent = 0x40000000,
  hipHostMallocNonCoherent = 0x80000000
};
typedef enum {
  HIP_R_32F = 0,
  HIP_R_64F = 1,
  HIP_R_16F = 2,
  HIP_R_8I = 3,
  HIP_C_32F = 4,
  HIP_C_64F = 5,
  HIP_R_32I = 10,
  HIP_R_16BF = 14
} hipDataType;
typedef void *hipDeviceptr_t;
#define HIP_SYMBOL(variable) variable

#ifdef __cplusplus
extern "C" {
#endif
hipError_t hipHostMalloc(void **, size_t, unsigned);
hipError_t hipHostFree(void *);
hipError_t hipMemcpyWithStream(void *, const void *, size_t, hipMemcpyKind, hipStream_t);
hipError_t hipMemcpyHtoD(hipDeviceptr_t, const void *, size_t);
hipError_t hipMemcpyDtoH(void *, hipDeviceptr_t, size_t);
hipError_t hipMemcpyDtoD(hipDeviceptr_t, hipDeviceptr_t, size_t);
#ifdef __cplusplus
}
template <class T> hipError_t hipHostMalloc(T **, size_t, unsigned = 0);
#endif

#ifdef __HIP__
#ifndef __HIPCC__
#define __HIPCC__ 1
#endif
// Clang calls one of these for <<<...>>>.
extern "C" hipError_t hipConfigureCall(dim3, dim3, size_t = 0, hipStream_t = 0);
extern "C" hipError_t __hipPushCallConfiguration(dim3, dim3, size_t = 0, hipStream_t = 0);

#include "../offload-estimate/hip_vectors.h"
#include "../offload-estimate/kernel_functions.h"

#define HIP_KERNEL_NAME(...) __VA_ARGS__
#define HIP_DYNAMIC_SHARED(type, name) extern __shared__ type name[];
#define hipLaunchKernelGGL(kernel, grid, block, shared, stream, ...)                               \
  (kernel)<<<(grid), (block), (shared), (stream)>>>(__VA_ARGS__)
#define hipThreadIdx_x threadIdx.x
#define hipThreadIdx_y threadIdx.y
#define hipThreadIdx_z threadIdx.z
#define hipBlockIdx_x blockIdx.x
#define hipBlockIdx_y blockIdx.y
#define hipBlockIdx_z blockIdx.z
#define hipBlockDim_x blockDim.x
#define hipBlockDim_y blockDim.y
#define hipBlockDim_z blockDim.z
#define hipGridDim_x gridDim.x
#define hipGridDim_y gridDim.y
#define hipGridDim_z gridDim.z
#endif
