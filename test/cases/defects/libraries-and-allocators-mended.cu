// run: -- -std=c++17
// needs: cuda
#include <cstdio>
#include <cstdlib>
#include <cublas_v2.h>
#include <cuda_runtime.h>
#include <thrust/device_vector.h>

constexpr int n = 1024;
__global__ void __launch_bounds__(128) fill(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] = 1; }

// expect-absent: missing-wait
void twoHandles() {
  float *x, two = 2;
  cudaMallocManaged(&x, n * sizeof(float));
  cudaStream_t own, other;
  cudaStreamCreate(&own);
  cudaStreamCreate(&other);
  cublasHandle_t first, second;
  cublasCreate(&first);
  cublasCreate(&second);
  cublasSetStream(first, own);
  cublasSetStream(second, other);
  fill<<<8, 128, 0, own>>>(x);
  cublasSscal(first, n, &two, x, 1);
  cudaStreamSynchronize(own);
  cublasSscal(second, n, &two, x, 1);
  cudaStreamSynchronize(other);
  printf("%g\n", x[0]);
}

// The vector's memory is freed only once the device is idle.
void vectorEndsAfterLaunch() {
  thrust::device_vector<float> x(n);
  fill<<<8, 128>>>(thrust::raw_pointer_cast(x.data()));
}

// expect-absent: wrong-memory-space
void pinnedWhereItLies() {
  float *device, *host = (float *)malloc(n * sizeof(float));
  cudaHostRegister(host, n * sizeof(float), 0);
  cudaMalloc(&device, n * sizeof(float));
  fill<<<8, 128>>>(device);
  cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  cudaHostUnregister(host);
  cudaFree(device);
  free(host);
}
