// run: --argv '40 25' -- -std=c++17
// needs: cuda
#include <cstdlib>
#include <cuda_runtime.h>

__global__ void add(int row, float *x) { x[threadIdx.x] += row; }

// The triangle has 820 points, of which the first 25 run.
// expect-function: main declared_in=3200 declared_out=0 launches=25
int main(int argc, char **argv) {
  const int n = atoi(argv[1]), most = atoi(argv[2]);
  float host[32] = {}, *device;
  cudaMalloc(&device, sizeof host);
  int done = 0;
  for (int i = 1; i <= n; ++i)
    for (int k = 1; k <= i; ++k) {
      cudaMemcpy(device, host, sizeof host, cudaMemcpyHostToDevice);
      add<<<1, 32>>>(k, device);
      if (++done == most)
        goto enough;
    }
enough:
  cudaFree(device);
}
