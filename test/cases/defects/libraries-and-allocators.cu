// run: -- -std=c++17
// needs: cuda
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>

constexpr int n = 1024;
__global__ void __launch_bounds__(128) fill(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

void readTooEarly() {
  float *x, two = 2;
  cudaMallocManaged(&x, n * sizeof(float));
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSscal(handle, n, &two, x, 1);
  // expect-finding: missing-wait
  printf("%g\n", x[0]);
}

void onAnotherStream(float *result) {
  float *x, two = 2;
  cudaMalloc(&x, n * sizeof(float));
  cudaStream_t own, other;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cublasHandle_t handle;
  cublasCreate(&handle);
  cublasSetStream(handle, other);
  fill<<<8, 128, 0, own>>>(x);
  // expect-finding: missing-wait
  cublasSscal(handle, n, &two, x, 1);
}

void wrongAllocators() {
  float *device, *host = (float *)malloc(n * sizeof(float));
  cudaMalloc(&device, n * sizeof(float));
  fill<<<8, 128>>>(device);
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  // expect-finding: wrong-memory-space
  free(device);
  // expect-finding: wrong-memory-space
  cudaFree(host);
}

void pastItsBounds(float *x) {
  // expect-finding: invalid-launch
  fill<<<4, 256>>>(x);
}
