// run: --
// expect-absent: section-too-small
// Only as many hits come back as the kernel has counted, and there is room for all that it can find.
#include <cuda_runtime.h>
#include <stdlib.h>

__global__ void search(const float *values, int *hits, int *count) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (values[i] > 0)
    hits[atomicAdd(count, 1)] = i;
}

int sumFirstHits(const float *values) {
  int *hits = (int *)calloc(2048, sizeof(int)), *deviceHits, *deviceCount, count;
  cudaMalloc(&deviceHits, 2048 * sizeof(int));
  cudaMalloc(&deviceCount, sizeof(int));
  int sum = 0;
  for (int frame = 0; frame < 10; ++frame) {
    cudaMemset(deviceCount, 0, sizeof(int));
    search<<<8, 256>>>(values + 2048 * frame, deviceHits, deviceCount);
    cudaMemcpy(&count, deviceCount, sizeof(int), cudaMemcpyDeviceToHost);
    cudaMemcpy(hits, deviceHits, count * sizeof(int), cudaMemcpyDeviceToHost);
    sum += hits[0];
  }
  return sum;
}
