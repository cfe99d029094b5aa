// run: -- -std=c++17
// waits-between-streams-mended.cu has the same functions with their waits.
#include <cstdio>
#include <cuda_runtime.h>
constexpr int N = 1 << 20, Bytes = N * sizeof(float);
__global__ void fill(float *v) { v[blockIdx.x * 256 + threadIdx.x] = 1; }
__global__ void twice(float *v) { v[blockIdx.x * 256 + threadIdx.x] *= 2; }

void pinnedDownload() {
  float *h, *d;
  cudaMallocHost(&h, Bytes);
  cudaMalloc(&d, Bytes);
  fill<<<N / 256, 256>>>(d);
  cudaMemcpyAsync(h, d, Bytes, cudaMemcpyDeviceToHost);
  // expect-finding: missing-wait
  printf("%g\n", h[0]);
}

void managedResult() {
  float *m;
  cudaMallocManaged(&m, Bytes);
  fill<<<N / 256, 256>>>(m);
  // expect-finding: missing-wait
  printf("%g\n", m[0]);
}

void twoStreams() {
  float *d;
  cudaStream_t first, second;
  cudaStreamCreate(&first);
  cudaStreamCreate(&second);
  cudaMalloc(&d, Bytes);
  fill<<<N / 256, 256, 0, first>>>(d);
  // expect-finding: missing-wait
  twice<<<N / 256, 256, 0, second>>>(d);
  cudaDeviceSynchronize();
}

void bufferRefilled(int steps) {
  float *h, *d;
  cudaMallocHost(&h, Bytes);
  cudaMalloc(&d, Bytes);
  for (int t = 0; t < steps; ++t) {
    for (int i = 0; i < N; ++i)
      // expect-finding: missing-wait
      h[i] = t;
    cudaMemcpyAsync(d, h, Bytes, cudaMemcpyHostToDevice);
    twice<<<N / 256, 256>>>(d);
  }
}
