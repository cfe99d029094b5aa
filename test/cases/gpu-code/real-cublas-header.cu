// run: -- -std=c++17
// needs: cuda
// The headers of several libraries in one file.
#include <cublas_v2.h>
#include <cooperative_groups.h>
#include <cub/cub.cuh>
#include <thrust/device_vector.h>
__global__ void clear(float *x) { x[threadIdx.x] = 0; }
void run(float *x) {
  // expect: in=0 out=128
  clear<<<1, 32>>>(x);
}
