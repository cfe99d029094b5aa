// run: --
#include <cuda_runtime.h>
__global__ void ones(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 1;
}

void rounded_to_nothing(float *x) {
  // expect-finding: invalid-launch
  ones<<<100 / 256, 256>>>(x, 100);
}

void nothing_to_do(float *x) { ones<<<0, 256>>>(x, 0); }

float rounded_down() {
  float *x, copy[1000], sum = 0;
  cudaMalloc(&x, sizeof copy);
  ones<<<1000 / 256, 256>>>(x, 1000);
  // expect-finding: missing-copy-in
  cudaMemcpy(copy, x, sizeof copy, cudaMemcpyDeviceToHost);
  for (int i = 0; i < 1000; ++i)
    sum += copy[i];
  return sum;
}

__device__ float table[1024];
void symbol_as_argument() {
  // expect-finding: unmapped-pointer
  ones<<<4, 256>>>(table, 1024);
}

__global__ void histogram(unsigned *counts, const unsigned char *keys) {
  __shared__ unsigned own[256];
  own[threadIdx.x] = 0;
  __syncthreads();
  atomicAdd(&own[keys[blockIdx.x * 256 + threadIdx.x]], 1);
  // expect-finding: data-race
  atomicAdd(&counts[threadIdx.x], own[threadIdx.x]);
}

// An option without a value does not hide the kernel that it chooses.
void chosen_by_an_option(int method, unsigned *counts, const unsigned char *keys) {
  if (method == 2)
    histogram<<<64, 256>>>(counts, keys);
}
