// run: --
#include <cuda_runtime.h>
const int N = 1 << 20, BYTES = N * sizeof(float);
__global__ void bump(float *x) {
  int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i < N)
    x[i] += 1;
}
float *zeros() {
  float *x;
  cudaMalloc(&x, BYTES);
  cudaMemset(x, 0, BYTES);
  return x;
}

void fetched_afterwards(float *result) {
  float *x = zeros();
  bump<<<N / 256, 256>>>(x);
  cudaFree(x);
  // expect-finding: use-after-free
  cudaMemcpy(result, x, BYTES, cudaMemcpyDeviceToHost);
}

void freed_on_the_first_trip(int steps) {
  float *x = zeros();
  for (int t = 0; t < steps; ++t) {
    // expect-finding: use-after-free
    bump<<<N / 256, 256>>>(x);
    cudaFree(x);
  }
}

struct Owner {
  float *x = zeros();
  ~Owner() { cudaFree(x); }
};
static void clear(Owner copy) { cudaMemset(copy.x, 0, BYTES); }
void freed_by_a_copy() {
  Owner field;
  clear(field);
  // expect-finding: use-after-free
  bump<<<N / 256, 256>>>(field.x);
}
