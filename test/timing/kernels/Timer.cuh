//===- Timer.cuh - What the two sets of kernels share ---------------------===//

#pragma once

#include <cstdio>
#include <cuda_runtime.h>

#define R __restrict__
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
#define STRIDE (blockDim.x * gridDim.x)

static cudaEvent_t Start, End;

/// Prints a row of measured.tsv: the mean seconds of five launches that follow a first.
#define TIME(kernel, grid, block, ...)                                                             \
  {                                                                                                \
    for (int Run = 0; Run < 6; ++Run) {                                                            \
      if (Run == 1)                                                                                \
        cudaEventRecord(Start);                                                                    \
      kernel<<<grid, block>>>(__VA_ARGS__);                                                        \
    }                                                                                              \
    cudaEventRecord(End);                                                                          \
    cudaEventSynchronize(End);                                                                     \
    float Milliseconds;                                                                            \
    cudaEventElapsedTime(&Milliseconds, Start, End);                                               \
    printf(#kernel "\t%g\n", cudaGetLastError() == cudaSuccess ? Milliseconds / 5e3 : -1.0);       \
  }

template <class Element> Element *get(size_t Count) {
  Element *Made;
  cudaMalloc(&Made, Count * sizeof(Element));
  return Made;
}
