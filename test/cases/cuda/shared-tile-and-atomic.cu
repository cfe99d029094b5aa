// run: --param n=4096 -- -std=c++17
// needs: cuda
// The tile never travels, and the total is set on the device instead of being sent.
// expect-clean
#include <cuda_runtime.h>

__global__ void total(const float *x, float *sum) {
  __shared__ float tile[256];
  tile[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  if (threadIdx.x == 0) {
    float part = 0;
    for (int k = 0; k < 256; ++k)
      part += tile[k];
    atomicAdd(sum, part);
  }
}

// expect-function: sum_of declared_in=16384 declared_out=4
float sum_of(int n, const float *x) {
  float *d_x, *d_sum, sum;
  cudaMalloc(&d_x, n * sizeof(float));
  cudaMalloc(&d_sum, sizeof(float));
  cudaMemcpy(d_x, x, n * sizeof(float), cudaMemcpyDefault);
  cudaMemset(d_sum, 0, sizeof(float));
  // expect: in=16384..16388 out=4 flops=4112 parallelism=reduction
  total<<<n / 256, 256>>>(d_x, d_sum);
  cudaMemcpy(&sum, d_sum, sizeof(float), cudaMemcpyDefault);
  return sum;
}
