// run: -- -std=c++17
// needs: cuda
#include <cuda_runtime.h>

__global__ void twice(float *x) { x[threadIdx.x] *= 2; }

void measure(float *host) {
  float *x;
  cudaMalloc(&x, 1024);
  // Nothing sees what the first launch computes.
  // expect-absent: missing-copy-in
  twice<<<1, 256>>>(x);
  cudaMemcpy(x, host, 1024, cudaMemcpyHostToDevice);
  twice<<<1, 256>>>(x);
  cudaMemcpy(host, x, 1024, cudaMemcpyDeviceToHost);
}
