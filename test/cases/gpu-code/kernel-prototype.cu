// run: --
// needs: cuda
// A kernel that is declared (as in a header) before it is defined.
#include <cuda_runtime.h>
__global__ void twice(float *x, int n);

__global__ void twice(float *x, int n) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < n) x[i] *= 2;
}

void run(float *x) {
  // expect: in=4096 out=4096 kernel=twice
  twice<<<4, 256>>>(x, 1024);
}
