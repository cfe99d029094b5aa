// run: --
// Each kernel has one race.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <cuda_runtime.h>
#include <vector>
const int N = 1 << 20;
#define GID (blockIdx.x * blockDim.x + threadIdx.x)

__global__ void hist(const unsigned char *d, int *h, int n) {
  int i = GID;
  if (i < n)
    // expect-finding: data-race
    h[d[i]]++;
}
void histogram(const unsigned char *d, int *h) { hist<<<N / 256, 256>>>(d, h, N); }

__global__ void hist2(const unsigned char *d, int *h, int n) {
  __shared__ int s[256];
  s[threadIdx.x] = 0;
  __syncthreads();
  int i = GID;
  if (i < n)
    // expect-finding: data-race
    s[d[i]] += 1;
  __syncthreads();
  atomicAdd(&h[threadIdx.x], s[threadIdx.x]);
}
void shared_hist(const unsigned char *d, int *h) { hist2<<<N / 256, 256>>>(d, h, N); }

__global__ void hist3(const unsigned char *d, int *h, int n) {
  __shared__ int s[256];
  s[threadIdx.x] = 0;
  int i = GID;
  if (i < n)
    // expect-finding: data-race
    atomicAdd(&s[d[i]], 1);
  __syncthreads();
  atomicAdd(&h[threadIdx.x], s[threadIdx.x]);
}
void shared_hist_no_init_barrier(const unsigned char *d, int *h) {
  hist3<<<N / 256, 256>>>(d, h, N);
}

__global__ void red(const float *x, float *out, int n) {
  __shared__ float s[256];
  int t = threadIdx.x;
  s[t] = x[GID];
  __syncthreads();
  for (int k = 128; k > 0; k >>= 1) {
    if (t < k)
      s[t] += s[t + k];
    __syncthreads();
  }
  if (t == 0)
    // expect-finding: data-race
    *out += s[0];
}
void block_sum_plain(const float *x, float *o, int n) { red<<<(n + 255) / 256, 256>>>(x, o, n); }

__global__ void st(float *u, int nx, int ny) {
  int i = GID, j = blockIdx.y * blockDim.y + threadIdx.y;
  if (i > 0 && j > 0 && i < nx - 1 && j < ny - 1)
    // expect-finding: data-race
    u[j * nx + i] =
        0.25f * (u[j * nx + i - 1] + u[j * nx + i + 1] + u[(j - 1) * nx + i] + u[(j + 1) * nx + i]);
}
void inplace_stencil(float *u, int nx, int ny) {
  st<<<dim3((nx + 15) / 16, (ny + 15) / 16), dim3(16, 16)>>>(u, nx, ny);
}

__global__ void mx(const float *x, float *m, int n) {
  int i = GID;
  if (i < n && x[i] > *m)
    // expect-finding: data-race
    *m = x[i];
}
void max_plain(const float *x, float *m) { mx<<<N / 256, 256>>>(x, m, N); }

__global__ void bc(float *x, const float *m) {
  __shared__ float v;
  if (threadIdx.x == 0)
    v = m[blockIdx.x];
  // expect-finding: data-race
  x[GID] /= v;
}
void shared_scalar_broadcast(float *x, const float *m) { bc<<<100, 256>>>(x, m); }
