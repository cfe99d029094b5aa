// Prints the wall-clock time of a program from when the device is ready, if -DTIMED is given.
#pragma once

#include <cstdio>
#include <cstdlib>
#include <cuda_runtime.h>

#ifdef TIMED
#include <chrono>

static __global__ void warmUp() {}

struct Stopwatch {
  Stopwatch() {
    warmUp<<<1, 1>>>();
    cudaDeviceSynchronize();
    Begin = std::chrono::steady_clock::now();
  }
  ~Stopwatch() {
    const std::chrono::duration<double> Taken = std::chrono::steady_clock::now() - Begin;
    std::fprintf(stderr, "%g\n", cudaGetLastError() == cudaSuccess ? Taken.count() : -1);
  }
  std::chrono::steady_clock::time_point Begin;
};
#else
struct Stopwatch {};
#endif
