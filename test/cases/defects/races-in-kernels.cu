// run: --
#include <cuda_runtime.h>
__global__ void total(const float *x, float *sum) {
  // expect-finding: data-race
  *sum += x[blockIdx.x * blockDim.x + threadIdx.x];
}
__global__ void positives(const float *x, int *count) {
  if (x[blockIdx.x * blockDim.x + threadIdx.x] > 0)
    // expect-finding: data-race
    count[0]++;
}
__global__ void tree(const float *x, float *sums) {
  __shared__ float part[256];
  part[threadIdx.x] = x[blockIdx.x * 256 + threadIdx.x];
  __syncthreads();
  for (int half = blockDim.x / 2; half > 0; half >>= 1)
    if (threadIdx.x < half)
      // expect-finding: data-race
      part[threadIdx.x] += part[threadIdx.x + half];
  if (threadIdx.x == 0)
    sums[blockIdx.x] = part[0];
}
__global__ void clear(float *x) { x[threadIdx.y * 64 + threadIdx.x] = 0; }
void run(int groups, float *x, float *sum, int *count, float *sums) {
  total<<<groups, 256>>>(x, sum);
  positives<<<groups, 256>>>(x, count);
  tree<<<groups, 256>>>(x, sums);
  // expect-finding: invalid-launch
  clear<<<1, dim3(64, 64)>>>(x);
}
