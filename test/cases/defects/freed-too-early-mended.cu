// run: --
// expect-absent: use-after-free
#include <cuda_runtime.h>
const int N = 1 << 20, BYTES = N * sizeof(float);
__global__ void bump(float *x) { x[blockIdx.x * blockDim.x + threadIdx.x] += 1; }
float *zeros() {
  float *x;
  cudaMalloc(&x, BYTES);
  cudaMemset(x, 0, BYTES);
  return x;
}

void made_anew(int steps) {
  float *x = nullptr;
  for (int t = 0; t < steps; ++t) {
    cudaFree(x);
    x = zeros();
    bump<<<N / 256, 256>>>(x);
  }
  cudaFree(x);
}

void freed_on_the_last_trip(int steps) {
  float *x = zeros();
  for (int t = 0; t < steps; ++t) {
    bump<<<N / 256, 256>>>(x);
    if (t == steps - 1)
      cudaFree(x);
  }
}

void freed_on_one_path(bool early) {
  float *x = zeros();
  if (early)
    cudaFree(x);
  if (!early)
    bump<<<N / 256, 256>>>(x);
}
