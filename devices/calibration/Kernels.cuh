//===- Kernels.cuh - Microbenchmarks, one for each property of a GPU ------===//
//
// A result is stored only if it has an unlikely value. That keeps the work from
// being optimised away, and adds no traffic.
//
//===----------------------------------------------------------------------===//

#pragma once

#include "Timing.cuh"

constexpr unsigned Unlikely = 0x12345679;

__global__ void empty() {}

/// \p Chains independent chains of \p Rounds steps in each thread.
template <int Chains, int Unroll, class T, class Step>
__global__ void arithmetic(T *Out, T Seed, int Rounds, Step Next) {
  T Values[Chains];
  for (int Chain = 0; Chain < Chains; ++Chain)
    Values[Chain] = Seed + T((threadIdx.x + Chain) % 5) / T(4);
#pragma unroll Unroll
  for (int Round = 0; Round < Rounds; ++Round)
    for (T &Value : Values)
      Value = Next(Value, Seed);
  for (const T Value : Values)
    if (Value == T(Unlikely))
      *Out = Value;
}

__global__ void barriers(int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round)
    __syncthreads();
}

__global__ void fill(unsigned *Words) { Words[threadNumber()] = scramble(threadNumber()); }

template <class T> __global__ void copyOne(const T *__restrict__ In, T *__restrict__ Out) {
  Out[threadNumber()] = In[threadNumber()];
}

__device__ inline unsigned fold(unsigned Word) { return Word; }
__device__ inline unsigned fold(uint4 Words) { return Words.x ^ Words.y ^ Words.z ^ Words.w; }

/// Each thread reads \p Rounds times four elements past L1, in a set of \p Mask + 1.
template <class T> __global__ void stream(T *Data, unsigned Mask, int Rounds, unsigned First = 0) {
  const unsigned Threads = gridDim.x * blockDim.x;
  unsigned Sum = 0;
#pragma unroll 1
  for (unsigned At = First + threadNumber(); Rounds-- > 0; At += 4 * Threads)
    for (unsigned Part = 0; Part < 4; ++Part)
      Sum += fold(__ldcg(&Data[(At + Part * Threads) & Mask]));
  if (Sum == Unlikely)
    *Data = T{Sum};
}

__global__ void streamOut(uint4 *Data, unsigned Mask) {
  const unsigned At = blockIdx.x * blockDim.x * 4 + threadIdx.x;
  for (unsigned Part = 0; Part < 4; ++Part)
    Data[(At + Part * blockDim.x) & Mask] = {At, At, At, At};
}

/// Each thread writes to a line of its own, in a bank of its own.
__global__ void storeLines(unsigned *Words, int Rounds) {
  for (int Round = 0; Round < Rounds; ++Round)
    Words[(Round * blockDim.x + threadIdx.x) % 16384 * 33] = Round;
}

constexpr int ScatterRounds = 8;

/// Each thread visits random words among the first \p Mask + 1.
template <class T, class Visit> __global__ void scatter(T *Data, unsigned Mask, Visit Touch) {
  T Sum = 0;
  for (int Round = 0; Round < ScatterRounds; ++Round)
    Sum += Touch(&Data[scramble(threadNumber() * ScatterRounds + Round) & Mask]);
  if (Sum == T(Unlikely))
    *Data = Sum;
}

__global__ void chase(void **Slots, int Steps) {
  void **At = static_cast<void **>(Slots[1]);
  while (Steps-- > 0)
    At = reinterpret_cast<void **>(__ldca(reinterpret_cast<unsigned long long *>(At)));
  Slots[1] = At; // The next launch goes on from here, where nothing is cached yet.
}

/// A loop as a person would write it, over \p Arrays arrays and with a new line on every trip.
template <int Arrays>
__global__ void plainLoop(const float *__restrict__ In, float *__restrict__ Out, int Trips,
                          int Stride) {
  float Sum = 0;
  for (int Trip = 0; Trip < Trips; ++Trip) {
    float Product = 1;
    for (int Array = 0; Array < Arrays; ++Array)
      Product *= In[(Array * Trips + Trip) * Stride + threadIdx.x];
    Sum += Product;
  }
  Out[threadIdx.x] = Sum;
}

/// Loads that hit L1, in an inner loop of \p Trips.
__global__ void shortLoops(const float *__restrict__ In, float *__restrict__ Out, int Runs,
                           int Trips) {
  float Sum = 0;
  for (int Run = 0; Run < Runs; ++Run)
    for (int Trip = 0; Trip < Trips; ++Trip)
      Sum += In[Run * Trips + Trip];
  if (Sum == Unlikely)
    *Out = Sum;
}
