// run: --
// expect-clean
#include <cuda_runtime.h>
__global__ void total(const float *x, float *sum) { atomicAdd(sum, x[blockIdx.x * blockDim.x + threadIdx.x]); }
__global__ void sameValue(const float *x, int *flag, float *y) {
  __shared__ float scale;
  scale = x[blockIdx.x];
  *flag = 1;
  y[blockIdx.x * blockDim.x + threadIdx.x] = scale;
}
__global__ void treeEndingInOneWarp(const float *x, float *sums) {
  __shared__ volatile float part[256];
  part[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half >>= 1) {
    if (threadIdx.x < half)
      part[threadIdx.x] += part[threadIdx.x + half];
    if (half > 32)
      __syncthreads();
  }
  if (threadIdx.x == 0)
    sums[blockIdx.x] = part[0];
}
__global__ void locked(int *lock, float *sum) {
  if (threadIdx.x != 0)
    return;
  while (atomicCAS(lock, 0, 1) != 0) {
  }
  *sum += 1;
  atomicExch(lock, 0);
}
__global__ void rows(int width, int pitch, float *x) {
  if (threadIdx.x < width)
    x[blockIdx.x * pitch + threadIdx.x] += 1;
}
void run(dim3 grid, int groups, int width, int pitch, float *x, float *y, float *sum, int *flag) {
  total<<<groups, 256>>>(x, sum);
  sameValue<<<groups, 256>>>(x, flag, y);
  treeEndingInOneWarp<<<groups, 256>>>(x, y);
  locked<<<groups, 32>>>(flag, sum);
  rows<<<grid, 1024>>>(width, pitch, x);
}
