//===- lanes.cu - Kernels whose lanes wait, exchange or keep arrays -------===//

#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#include <cub/cub.cuh>

#include "Timer.cuh"

namespace cg = cooperative_groups;

/// A warp for each row, with fewer columns than lanes.
__global__ void narrow_rows(float *x, int columns, int steps) {
  for (int j = threadIdx.x % 32; j < columns; j += 32) {
    float v = x[GID / 32 * columns + j];
    for (int step = 0; step < steps; ++step)
      v = v * v + 1;
    x[GID / 32 * columns + j] = v;
  }
}

__global__ void array_chains(float *x, int steps) {
  float v[4];
  for (int j = 0; j < 4; ++j) {
    v[j] = x[GID + j * STRIDE];
    for (int step = 0; step < steps; ++step)
      v[j] = v[j] * v[j] + 1;
  }
  x[GID] = v[0] + v[1] + v[2] + v[3];
}

__global__ void shuffle_chain(float *x, int steps) {
  float v = x[GID];
  for (int step = 0; step < steps; ++step) {
    v += __shfl_xor_sync(~0u, v, 1);
    v += __shfl_xor_sync(~0u, v, 2);
    v += __shfl_xor_sync(~0u, v, 4);
  }
  x[GID] = v;
}

__global__ void tile_sums(float *x, int steps) {
  auto tile = cg::tiled_partition<32>(cg::this_thread_block());
  float v = x[GID];
  for (int step = 0; step < steps; ++step)
    v = v * 0.5f + cg::reduce(tile, v, cg::plus<float>());
  x[GID] = v;
}

__global__ void block_sums(double *x, int steps) {
  __shared__ cub::BlockReduce<double, 256>::TempStorage room;
  double v = x[GID];
  for (int step = 0; step < steps; ++step) {
    v = v * 0.5 + cub::BlockReduce<double, 256>(room).Sum(v);
    __syncthreads();
  }
  x[GID] = v;
}

/// One group reads, or writes, an array that fits L2.
__global__ void lone_reader(const float4 *R x, float *R y, int n) {
  float sum = 0;
  for (int i = threadIdx.x; i < n; i += 1024) {
    const float4 v = x[i];
    sum += v.x + v.y + v.z + v.w;
  }
  y[threadIdx.x] = sum;
}

__global__ void lone_writer(float4 *x, int n) {
  for (int i = threadIdx.x; i < n; i += 1024)
    x[i] = make_float4(1, 2, 3, 4);
}

/// Only one of a thread's arrays is in use for most of its time.
__global__ void local_phases(float *x, int n, int steps) {
  float hot[32], cold[256];
  for (int i = 0; i < 8 * n; ++i)
    cold[i] = x[GID] + i;
  for (int i = 0; i < n; ++i)
    hot[i] = cold[8 * i];
  float sum = 0;
  for (int step = 0; step < steps; ++step)
    for (int i = 0; i < n; ++i)
      sum = sum * 0.5f + hot[i];
  x[GID] = sum + cold[n];
}

/// Runs of neighbours move together, as in the last step of a radix sort.
__global__ void shifted_runs(const int *R shift, const float *R x, float *R y) {
  y[GID + shift[GID]] = x[GID];
}

int main() {
  cudaEventCreate(&Start);
  cudaEventCreate(&End);
  constexpr int N = 1 << 24;
  float *x = get<float>(N), *y = get<float>(2 * N);
  int *shift = get<int>(N), *shifts = new int[N];
  for (int i = 0, own = 0; i < N; ++i)
    shifts[i] = own = i % 32 ? own : rand() % N;
  cudaMemcpy(shift, shifts, sizeof(int) * N, cudaMemcpyHostToDevice);
  cudaMemset(x, 0, sizeof(float) * N);
  TIME(narrow_rows, 8192, 256, x, 6, 1000);
  TIME(array_chains, 32, 128, x, 10000);
  TIME(shuffle_chain, 32, 128, x, 2000);
  TIME(tile_sums, 4096, 256, x, 100);
  TIME(block_sums, 4096, 256, (double *)x, 100);
  TIME(lone_reader, 1, 1024, (float4 *)x, y, 1 << 19);
  TIME(lone_writer, 1, 1024, (float4 *)x, 1 << 19);
  TIME(local_phases, 528, 256, x, 32, 1000);
  TIME(shifted_runs, N / 256, 256, shift, x, y);
}
