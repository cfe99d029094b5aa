// run: --
// expect-absent: missing-copy-in
// The device's sums start from zero, and replace whatever the host had put into the result.
#include <cuda_runtime.h>
#include <stdlib.h>

__global__ void accumulate(float *sums) { sums[blockIdx.x * blockDim.x + threadIdx.x] += 1; }

int main() {
  float *sums = (float *)malloc(4096 * sizeof(float)), *deviceSums;
  for (int i = 0; i < 4096; ++i)
    sums[i] = i;
  cudaMalloc(&deviceSums, 4096 * sizeof(float));
  cudaMemset(deviceSums, 0, 4096 * sizeof(float));
  accumulate<<<16, 256>>>(deviceSums);
  cudaMemcpy(sums, deviceSums, 4096 * sizeof(float), cudaMemcpyDeviceToHost);
  return sums[7] != 1;
}
