// run: -- -x hip --offload-arch=gfx1100
// expect-clean
#include <hip/hip_runtime.h>

__global__ void reverse(float *x) {
  __shared__ float lanes[32];
  lanes[threadIdx.x] = x[threadIdx.x];
  __syncthreads();
  x[threadIdx.x] = lanes[warpSize - 1 - threadIdx.x];
}

void run(float *x) {
  // expect: in=128 out=128
  reverse<<<1, 32>>>(x);
}
