// run: --argv 1000 -- -std=c++17
// needs: cuda
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void clear(int n, float *x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n)
    x[i] = 0;
}

// The sweep copies 10, 35, 122 and 427 floats each way. The check then runs once, whatever it finds.
// expect-function: main declared_in=2376 declared_out=2380 launches=4
int main(int argc, char **argv) {
  const int most = atoi(argv[1]);
  int devices;
  cudaGetDeviceCount(&devices);
  float *host = (float *)calloc(most, sizeof(float)), *device;
  cudaMalloc(&device, most * sizeof(float));
  for (int n = 10; n <= most / devices; n *= 3.5) {
    cudaMemcpy(device, host, n * sizeof(float), cudaMemcpyHostToDevice);
    clear<<<(n + 63) / 64, 64>>>(n, device);
    cudaMemcpy(host, device, n * sizeof(float), cudaMemcpyDeviceToHost);
  }
  for (int attempt = 0; attempt < devices; ++attempt) {
    cudaMemcpy(host, device, sizeof(float), cudaMemcpyDeviceToHost);
    if (host[0] == 0)
      break;
  }
}
