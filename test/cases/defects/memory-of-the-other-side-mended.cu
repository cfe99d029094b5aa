// run: --
// expect-clean
// Addresses of variables and members that a kernel may be given.
#include <algorithm>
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

__device__ float table[256];
void device_global_address(float *h) {
  float *p;
  cudaGetSymbolAddress((void **)&p, table);
  put<<<1, 256>>>(p, 256);
  cudaMemcpyFromSymbol(h, table, 1024);
}

__managed__ float mg[256];
float managed_global() {
  put<<<1, 256>>>(mg, 256);
  cudaDeviceSynchronize();
  return mg[3];
}

void address_of_element(float *h) {
  float *d;
  cudaMalloc(&d, N * 4);
  put<<<N / 512, 256>>>(&d[0], N / 2);
  put<<<N / 512, 256>>>(&d[N / 2], N / 2);
  cudaMemcpy(h, d, N * 4, D2H);
}

float registered_stack() {
  static float a[256];
  cudaHostRegister(a, sizeof a, cudaHostRegisterMapped);
  put<<<1, 256>>>(a, 256);
  cudaDeviceSynchronize();
  return a[1];
}

struct M {
  float v[256];
  float s;
};
float member_of_managed() {
  M *m;
  cudaMallocManaged(&m, sizeof(M));
  put<<<1, 256>>>(m->v, 256);
  put<<<1, 1>>>(&m->s, 1);
  cudaDeviceSynchronize();
  return m->s;
}

void member_of_device_struct(M *h) {
  M *m;
  cudaMalloc(&m, sizeof(M));
  put<<<1, 256>>>(m->v, 256);
  put<<<1, 1>>>(&m->s, 1);
  cudaMemcpy(h, m, sizeof(M), D2H);
}

__global__ void dy(float *x) {
  extern __shared__ float q[];
  int *k = (int *)&q[blockDim.x];
  q[threadIdx.x] = x[GID];
  k[threadIdx.x] = 1;
  __syncthreads();
  x[GID] = q[0] + k[1];
}
void two_dynamic_arrays(float *x) { dy<<<64, 256, 256 * 8>>>(x); }

template <bool S> __global__ void od(float *x, bool use) {
  extern __shared__ float r[];
  if (use) {
    r[threadIdx.x] = 1;
  }
  x[GID] = 0;
}
void optional_dynamic(float *x, bool use) {
  od<false><<<64, 256, use ? 1024 : 0>>>(x, use);
  od<true><<<64, 256>>>(x, false);
}

void either_side(bool gpu, float *h) {
  float *p;
  if (gpu)
    cudaMalloc(&p, N * 4);
  else
    p = (float *)malloc(N * 4);
  if (gpu)
    cudaMemset(p, 0, N * 4);
  else
    memset(p, 0, N * 4);
  if (gpu)
    inc<<<N / 256, 256>>>(p, N);
  if (gpu)
    cudaMemcpy(h, p, N * 4, D2H);
  else
    memcpy(h, p, N * 4);
}

void memcpy_of_pointer(float *h) {
  float *d;
  cudaMalloc(&d, N * 4);
  float *e;
  memcpy(&e, &d, sizeof d);
  put<<<N / 256, 256>>>(e, N);
  cudaMemcpy(h, e, N * 4, D2H);
}
