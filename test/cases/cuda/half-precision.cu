// run: --param n=1024 --
// needs: cuda
// expect-clean
#include <cuda_fp16.h>

__global__ void scale(__half *y, __half by) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  y[i] = __hmul(y[i], by);
}

void run(int n, __half *host) {
  __half *y;
  cudaMalloc(&y, n * sizeof(__half));
  cudaMemcpy(y, host, n * sizeof(__half), cudaMemcpyHostToDevice);
  // expect: in=2048 out=2048 declared_in=2048 declared_out=2048
  scale<<<n / 256, 256>>>(y, __float2half(2));
  cudaMemcpy(host, y, n * sizeof(__half), cudaMemcpyDeviceToHost);
  cudaFree(y);
}
