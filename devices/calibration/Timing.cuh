//===- Timing.cuh - Timing kernels and copies -----------------------------===//

#pragma once

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <vector>

inline void check(cudaError_t Status) {
  if (Status == cudaSuccess)
    return;
  std::fprintf(stderr, "CUDA: %s\n", cudaGetErrorString(Status));
  std::exit(1);
}

inline double median(std::vector<double> Values) {
  std::sort(Values.begin(), Values.end());
  return Values[Values.size() / 2];
}

static __global__ void spin(long long Cycles) {
  for (const long long Start = clock64(); clock64() - Start < Cycles;) {
  }
}

/// Seconds for each of \p Batch launches that are already queued; the median of five batches.
template <class Action> double queuedSeconds(Action Launch, int Batch = 10) {
  constexpr long long CyclesToQueueOne = 40000;
  cudaEvent_t Begin, End;
  check(cudaEventCreate(&Begin));
  check(cudaEventCreate(&End));
  Launch();
  std::vector<double> Times;
  for (int Pass = 0; Pass < 5; ++Pass) {
    spin<<<1, 1>>>(CyclesToQueueOne * Batch);
    check(cudaEventRecord(Begin));
    for (int Turn = 0; Turn < Batch; ++Turn)
      Launch();
    check(cudaEventRecord(End));
    check(cudaEventSynchronize(End));
    check(cudaGetLastError());
    float Milliseconds = 0;
    check(cudaEventElapsedTime(&Milliseconds, Begin, End));
    Times.push_back(Milliseconds * 1e-3 / Batch);
  }
  check(cudaEventDestroy(Begin));
  check(cudaEventDestroy(End));
  return median(Times);
}

/// The median seconds of \p Run by the wall clock.
template <class Action> double wallSeconds(Action Run, int Passes = 9) {
  std::vector<double> Times;
  for (int Pass = 0; Pass < Passes; ++Pass) {
    const auto Begin = std::chrono::steady_clock::now();
    Run();
    Times.push_back(
        std::chrono::duration<double>(std::chrono::steady_clock::now() - Begin).count());
  }
  return median(Times);
}

/// Likewise, until the device is idle.
template <class Action> double awaitedSeconds(Action Run, int Passes = 9) {
  return wallSeconds(
      [&] {
        Run();
        check(cudaDeviceSynchronize());
      },
      Passes);
}

__host__ __device__ inline unsigned scramble(unsigned Value) {
  Value = (Value ^ (Value >> 16)) * 0x45d9f3bU;
  Value = (Value ^ (Value >> 16)) * 0x45d9f3bU;
  return Value ^ (Value >> 16);
}

__device__ inline unsigned threadNumber() { return blockIdx.x * blockDim.x + threadIdx.x; }
