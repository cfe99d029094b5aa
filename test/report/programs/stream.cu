#include <cstdio>
#include <cstdlib>

__global__ void triad(int n, const double *a, double *b) {
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < n; i += gridDim.x * blockDim.x)
    b[i] = 3 * a[i] + 1 / a[i];
}

__global__ void clear(double *b) { b[threadIdx.x] = 0; }

int main(int argc, char **argv) {
  int n = atoi(argv[1]);
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  double *host = (double *)calloc(n, sizeof(double)), *a, *b;
  cudaMalloc(&a, n * sizeof(double));
  cudaMalloc(&b, n * sizeof(double));
  for (int step = 0; step < 100; ++step) {
    cudaMemcpy(a, host, n * sizeof(double), cudaMemcpyHostToDevice);
    triad<<<device.multiProcessorCount, 256>>>(n, a, b);
  }
  clear<<<1, 32>>>(b);
  cudaMemcpy(host, b, n * sizeof(double), cudaMemcpyDeviceToHost);
  printf("%g\n", host[n - 1]);
}
