// run: --
// Over 48 KiB of dynamic shared memory must be asked for, and a group has at most 64 threads in z.
#include <cuda_runtime.h>
__global__ void clear(float *x) { x[blockIdx.x] = 0; }
int main() {
  float *x;
  cudaMalloc(&x, 400);
  // expect-finding: invalid-launch
  clear<<<100, 256, 65536>>>(x);
  // expect-finding: invalid-launch
  clear<<<100, dim3(2, 2, 128)>>>(x);
}
