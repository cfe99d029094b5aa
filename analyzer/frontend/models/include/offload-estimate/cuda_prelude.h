// What nvcc declares before the first line of a .cu file.
//
// With a toolkit on the include path these are its own declarations, through Clang's wrapper.

#pragma once
#pragma clang system_header

#ifndef __OFFLOAD_CUDA_ARCH
#define __OFFLOAD_CUDA_ARCH 800
#endif

#if __has_include(<crt/host_defines.h>)
#include <__clang_cuda_runtime_wrapper.h>

#include <assert.h>
#include <ctype.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

#include "kernel_keywords.h"

#define __CUDACC__ 1

// nvcc has read these already, so including one does nothing. Clang's wrapper has its own.
#define __SM_20_ATOMIC_FUNCTIONS_H__
#define __SM_20_INTRINSICS_H__
#define __SM_32_ATOMIC_FUNCTIONS_H__
#define __SM_35_ATOMIC_FUNCTIONS_H__
#define __SM_60_ATOMIC_FUNCTIONS_H__
#define __SM_61_INTRINSICS_H__

// Clang's wrapper lacks some of the loads and stores with a hint for the caches.
#define OFFLOAD_HINTS(load, store)                                                                 \
  template <class T> __device__ T __ld##load(const T *);                                           \
  template <class T, class Given> __device__ void __st##store(T *, Given);
OFFLOAD_HINTS(ca, wb)
OFFLOAD_HINTS(cg, cg)
OFFLOAD_HINTS(cs, cs)
OFFLOAD_HINTS(cv, wt)
#undef OFFLOAD_HINTS
template <class T> __device__ T __ldlu(const T *);

#if CUDART_VERSION >= 13000 // These took a device's number until then, and most programs pass one.
cudaError_t cudaMemAdvise(const void *, size_t, cudaMemoryAdvise, int);
cudaError_t cudaMemPrefetchAsync(const void *, size_t, int, cudaStream_t = 0);
#endif

// nvcc has these on the host too. As templates, they give way to any that the program defines.
#define OFFLOAD_EXTREME(name)                                                                      \
  template <class A, class B,                                                                      \
            class = typename __offload_if<!__is_class(A) && !__is_class(B)>::type>                 \
  auto name(A a, B b) -> decltype(a + b);
template <bool> struct __offload_if {};
template <> struct __offload_if<true> {
  typedef void type;
};
OFFLOAD_EXTREME(min)
OFFLOAD_EXTREME(max)
#undef OFFLOAD_EXTREME
#define OFFLOAD_ON_HOST(name)                                                                      \
  template <class = void> double name(double);                                                     \
  template <class = void> float name##f(float);
OFFLOAD_ON_HOST(rsqrt)
OFFLOAD_ON_HOST(rcbrt)
OFFLOAD_ON_HOST(sinpi)
OFFLOAD_ON_HOST(cospi)
OFFLOAD_ON_HOST(normcdf)
OFFLOAD_ON_HOST(normcdfinv)
OFFLOAD_ON_HOST(erfinv)
OFFLOAD_ON_HOST(erfcinv)
OFFLOAD_ON_HOST(erfcx)
#undef OFFLOAD_ON_HOST

#else
#include "kernel_language.h"

#include <cuda_runtime.h>

#define __CUDACC__ 1
extern "C" unsigned __cudaPushCallConfiguration(dim3, dim3, size_t = 0, struct CUstream_st * = 0);

#include "kernel_functions.h"
#endif

// nvcc's own atomic functions.
enum {
  __NV_ATOMIC_RELAXED,
  __NV_ATOMIC_CONSUME,
  __NV_ATOMIC_ACQUIRE,
  __NV_ATOMIC_RELEASE,
  __NV_ATOMIC_ACQ_REL,
  __NV_ATOMIC_SEQ_CST
};
enum {
  __NV_THREAD_SCOPE_THREAD,
  __NV_THREAD_SCOPE_BLOCK,
  __NV_THREAD_SCOPE_CLUSTER,
  __NV_THREAD_SCOPE_DEVICE,
  __NV_THREAD_SCOPE_SYSTEM
};
#define OFFLOAD_ATOMIC(name)                                                                       \
  template <class T, class... Rest> __device__ T __nv_atomic_##name(T *, Rest...);
OFFLOAD_ATOMIC(load_n)
OFFLOAD_ATOMIC(store_n)
OFFLOAD_ATOMIC(exchange_n)
OFFLOAD_ATOMIC(compare_exchange_n)
OFFLOAD_ATOMIC(add)
OFFLOAD_ATOMIC(fetch_add)
OFFLOAD_ATOMIC(sub)
OFFLOAD_ATOMIC(fetch_sub)
OFFLOAD_ATOMIC(and)
OFFLOAD_ATOMIC(fetch_and)
OFFLOAD_ATOMIC(or)
OFFLOAD_ATOMIC(fetch_or)
OFFLOAD_ATOMIC(xor)
OFFLOAD_ATOMIC(fetch_xor)
OFFLOAD_ATOMIC(min)
OFFLOAD_ATOMIC(fetch_min)
OFFLOAD_ATOMIC(max)
OFFLOAD_ATOMIC(fetch_max)
#undef OFFLOAD_ATOMIC
__device__ void __nv_atomic_thread_fence(int, int = __NV_THREAD_SCOPE_SYSTEM);

// Clang calls this for <<<...>>> where it takes the toolkit for an old one.
extern "C" __host__ __device__ cudaError_t cudaConfigureCall(dim3, dim3, size_t = 0,
                                                             cudaStream_t = 0);

#define __CUDACC_EXTENDED_LAMBDA__ 1
// The analyser shows each of these, without its prefix, to the program and not to libraries.
#define __OFFLOAD_PROGRAM___CUDACC_VER_MAJOR__ (CUDART_VERSION / 1000)
#define __OFFLOAD_PROGRAM___CUDACC_VER_MINOR__ (CUDART_VERSION % 1000 / 10)
#define __OFFLOAD_PROGRAM___CUDACC_VER_BUILD__ 0
#ifdef __OFFLOAD_NVCC
#define __OFFLOAD_PROGRAM___NVCC__ 1
#endif
