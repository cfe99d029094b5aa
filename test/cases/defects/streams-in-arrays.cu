// run: --
// The elements of an array of streams are different streams.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
#define D2H cudaMemcpyDeviceToHost
#define CHECK(x)                                                                                   \
  do {                                                                                             \
    cudaError_t e = (x);                                                                           \
    if (e != cudaSuccess) {                                                                        \
      fprintf(stderr, "%s\n", cudaGetErrorString(e));                                              \
      exit(1);                                                                                     \
    }                                                                                              \
  } while (0)
const int N = 1 << 20;
#define GID (blockIdx.x * blockDim.x + threadIdx.x)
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

float wrong_stream_synced() {
  float *h, *d;
  CHECK(cudaMallocHost(&h, N * 4));
  CHECK(cudaMalloc(&d, N * 4));
  cudaStream_t s[2];
  for (int i = 0; i < 2; ++i)
    CHECK(cudaStreamCreate(&s[i]));
  put<<<N / 256, 256, 0, s[0]>>>(d, N);
  CHECK(cudaMemcpyAsync(h, d, N * 4, D2H, s[0]));
  CHECK(cudaStreamSynchronize(s[1]));
  // expect-finding: missing-wait
  return h[5];
}

void shared_scratch_two_streams(float *a, float *b) {
  float *t;
  cudaMalloc(&t, N * 4);
  cudaStream_t s[2];
  for (int i = 0; i < 2; ++i)
    cudaStreamCreate(&s[i]);
  for (int i = 0; i < 2; ++i) {
    // expect-finding: missing-wait
    mv<<<N / 256, 256, 0, s[i]>>>(t, a + i * N, N);
    mv<<<N / 256, 256, 0, s[i]>>>(b + i * N, t, N);
  }
  cudaDeviceSynchronize();
}
