// run: --
// Each function uses memory from the wrong side once.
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
__global__ void put(float *x, int n) {
  int i = GID;
  if (i < n)
    x[i] = i;
}

void memcpy_on_device(const float *h) {
  float *d;
  cudaMalloc(&d, N * 4);
  // expect-finding: wrong-memory-space
  memcpy(d, h, N * 4);
  inc<<<N / 256, 256>>>(d, N);
}

void memset_on_device() {
  float *d;
  cudaMalloc(&d, N * 4);
  // expect-finding: wrong-memory-space
  memset(d, 0, N * 4);
  inc<<<N / 256, 256>>>(d, N);
}

void print_if(int verbose) {
  float *d;
  cudaMalloc(&d, N * 4);
  put<<<N / 256, 256>>>(d, N);
  cudaDeviceSynchronize();
  for (int i = 0; i < N; ++i)
    if (i % 1000 == 0)
      // expect-finding: wrong-memory-space
      printf("%f\n", d[i]);
}

__global__ void sum(const float *x, float *s, int n) {
  int i = GID;
  if (i < n)
    atomicAdd(s, x[i]);
}
float stack_result(const float *x) {
  float s = 0;
  // expect-finding: unmapped-pointer
  sum<<<N / 256, 256>>>(x, &s, N);
  cudaDeviceSynchronize();
  return s;
}

__constant__ float coef[16];
float hcoef[16];
__global__ void uc(float *x) { x[GID] *= coef[threadIdx.x % 16]; }
void constant_never_set(float *x) {
  for (int i = 0; i < 16; ++i)
    // expect-finding: wrong-memory-space
    coef[i] = i;
  uc<<<100, 256>>>(x);
}

void fwrite_device(FILE *f) {
  float *d;
  cudaMalloc(&d, N * 4);
  put<<<N / 256, 256>>>(d, N);
  cudaDeviceSynchronize();
  // expect-finding: wrong-memory-space
  fwrite(d, 4, N, f);
}

template <class F> __global__ void each(F f) { f(GID); }
struct S {
  float *d;
  float k;
  void go() {
    // expect-finding: unmapped-pointer
    each<<<N / 256, 256>>>([=] __device__(int i) { d[i] = k; });
  }
};
void device_lambda_this() {
  S s;
  s.k = 2;
  cudaMalloc(&s.d, N * 4);
  s.go();
}

struct Par {
  float a, b;
};
__global__ void rp(float *x, const Par &p) { x[GID] = p.a; }
void reference_parameter(float *x) {
  Par p{1, 2};
  // expect-finding: unmapped-pointer
  rp<<<N / 256, 256>>>(x, p);
}

float gt[256];
// expect-finding: unmapped-pointer
void host_global_table() { inc<<<1, 256>>>(gt, 256); }
