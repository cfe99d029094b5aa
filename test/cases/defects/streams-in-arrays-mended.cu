// run: --
// expect-clean
// Arrays of streams and events, with every wait in place.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
#define H2D cudaMemcpyHostToDevice
#define D2H cudaMemcpyDeviceToHost
const int N = 1 << 20;
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
__global__ void inc(float *x, int n) {
  int i = GID;
  if (i < n)
    x[i] += 1;
}
__global__ void put(float *x, int n) {
  int i = GID;
  if (i < n)
    x[i] = i;
}
__global__ void mv(float *y, const float *x, int n) {
  int i = GID;
  if (i < n)
    y[i] = 2 * x[i];
}

float double_buffer_events(int steps) {
  float *h[2], *d[2];
  cudaStream_t s[2];
  for (int b = 0; b < 2; ++b) {
    cudaMallocHost(&h[b], N * 4);
    cudaMalloc(&d[b], N * 4);
    cudaStreamCreate(&s[b]);
  }
  for (int t = 0; t < steps; ++t) {
    int b = t % 2;
    cudaStreamSynchronize(s[b]);
    for (int i = 0; i < N; ++i)
      h[b][i] = t;
    cudaMemcpyAsync(d[b], h[b], N * 4, H2D, s[b]);
    inc<<<N / 256, 256, 0, s[b]>>>(d[b], N);
  }
  cudaDeviceSynchronize();
  return 0;
}

float stream_array_with_events() {
  float *h, *a, *b;
  cudaMallocHost(&h, N * 4);
  cudaMalloc(&a, N * 4);
  cudaMalloc(&b, N * 4);
  cudaStream_t s[3];
  cudaEvent_t e[2];
  for (auto &x : s)
    cudaStreamCreateWithFlags(&x, cudaStreamNonBlocking);
  for (auto &x : e)
    cudaEventCreate(&x);
  put<<<N / 256, 256, 0, s[0]>>>(a, N);
  cudaEventRecord(e[0], s[0]);
  cudaStreamWaitEvent(s[1], e[0], 0);
  mv<<<N / 256, 256, 0, s[1]>>>(b, a, N);
  cudaEventRecord(e[1], s[1]);
  cudaStreamWaitEvent(s[2], e[1], 0);
  cudaMemcpyAsync(h, b, N * 4, D2H, s[2]);
  cudaStreamSynchronize(s[2]);
  return h[0];
}

float chain_of_chunks() {
  float *h, *a;
  cudaMallocHost(&h, N * 4);
  cudaMalloc(&a, N * 4);
  cudaMemset(a, 0, N * 4);
  cudaStream_t s[4];
  cudaEvent_t e[4];
  for (int i = 0; i < 4; ++i) {
    cudaStreamCreate(&s[i]);
    cudaEventCreate(&e[i]);
  }
  for (int i = 0; i < 4; ++i) {
    if (i)
      cudaStreamWaitEvent(s[i], e[i - 1], 0);
    inc<<<N / 256, 256, 0, s[i]>>>(a, N);
    cudaEventRecord(e[i], s[i]);
  }
  cudaMemcpyAsync(h, a, N * 4, D2H, s[3]);
  cudaStreamSynchronize(s[3]);
  return h[0];
}

void stream_then_default(float *h) {
  float *a;
  cudaMalloc(&a, N * 4);
  std::vector<cudaStream_t> s(2);
  for (auto &x : s)
    cudaStreamCreate(&x);
  put<<<N / 256, 256, 0, s[1]>>>(a, N);
  cudaMemcpy(h, a, N * 4, D2H);
}
