// run: --
// Each launch fails, or lacks the shared memory that its kernel uses.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
const int N = 1 << 20;
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void inc(float *x, int n) {
  int i = GID;
  if (i < n)
    x[i] += 1;
}

// expect-finding: invalid-launch
void grid_y(float *x) { inc<<<dim3(1, 100000), 256>>>(x, N); }

__global__ void dyn2(float *x) {
  extern __shared__ float q2[];
  q2[threadIdx.x] = x[GID];
  __syncthreads();
  x[GID] = q2[255 - threadIdx.x];
}
// expect-finding: section-too-small
void shared_forgotten(float *x) { dyn2<<<100, 256>>>(x); }

__global__ void dyn3(float *x) {
  extern __shared__ float q3[];
  q3[threadIdx.x] = x[GID];
  __syncthreads();
  x[GID] = q3[255 - threadIdx.x];
}
// expect-finding: section-too-small
void shared_in_elements(float *x) { dyn3<<<100, 256, 256>>>(x); }
