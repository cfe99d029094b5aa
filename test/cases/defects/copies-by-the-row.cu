// run: --
#include <cstdlib>
#include <cuda_runtime.h>
__global__ void twice(float *v) { v[blockIdx.x * 256 + threadIdx.x] *= 2; }
float run() {
  float *h = (float *)calloc(1000 * 256, 4), *d;
  cudaMalloc(&d, 1000 * 1024);
  for (int row = 0; row < 1000; ++row)
    // expect-finding: many-small-copies
    cudaMemcpy(d + 256 * row, h + 256 * row, 1024, cudaMemcpyHostToDevice);
  twice<<<1000, 256>>>(d);
  // expect-finding: wrong-memory-space
  cudaMemcpy(h, d, 1000 * 1024, cudaMemcpyHostToDevice);
  return h[0];
}
