// run: --
// Each function fetches the wrong thing, or too often.
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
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

__global__ void two(float *p, float *q) {
  p[GID] = 1;
  q[GID] = 2;
}
float second_result_forgotten() {
  float *p = (float *)malloc(N * 4), *q = (float *)malloc(N * 4), *a, *b;
  cudaMalloc(&a, N * 4);
  cudaMalloc(&b, N * 4);
  // expect-finding: missing-copy-out
  two<<<N / 256, 256>>>(a, b);
  cudaMemcpy(p, a, N * 4, D2H);
  float s = 0;
  for (int i = 0; i < N; ++i)
    s += p[i] + q[i];
  return s;
}

float sizeof_pointer() {
  float *h = (float *)malloc(N * 4), *a;
  cudaMalloc(&a, N * 4);
  put<<<N / 256, 256>>>(a, N);
  // expect-finding: missing-copy-out
  // expect-finding: section-too-small
  cudaMemcpy(h, a, sizeof(h), D2H);
  float s = 0;
  for (int i = 0; i < N; ++i)
    s += h[i];
  return s;
}

float download_of_nothing() {
  float *h = (float *)malloc(N * 4), *a, *b;
  cudaMalloc(&a, N * 4);
  cudaMalloc(&b, N * 4);
  put<<<N / 256, 256>>>(a, N);
  // expect-finding: missing-copy-out
  cudaMemcpy(h, b, N * 4, D2H);
  return h[9];
}

void every_step_print_every_100() {
  std::vector<float> h(N);
  float *a;
  cudaMalloc(&a, N * 4);
  put<<<N / 256, 256>>>(a, N);
  for (int t = 0; t < 1000; ++t) {
    inc<<<N / 256, 256>>>(a, N);
    // expect-finding: transfer-in-loop
    cudaMemcpy(h.data(), a, N * 4, D2H);
    if (t % 100 == 0)
      fwrite(h.data(), 4, N, stdout);
  }
}
