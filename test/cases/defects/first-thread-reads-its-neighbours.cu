// run: --
// needs: cuda
// expect-clean
// The first thread reads what the other lanes of its warp have just written.
#include <cstdio>

__global__ void gather(int *key, int *sum) {
  key[threadIdx.x] = threadIdx.x;
  if (threadIdx.x == 0)
    *sum = key[0] + key[7] + key[31];
}

int main() {
  int *key, *sum, total;
  cudaMalloc(&key, 32 * sizeof(int));
  cudaMalloc(&sum, sizeof(int));
  gather<<<1, 32>>>(key, sum);
  cudaMemcpy(&total, sum, sizeof total, cudaMemcpyDeviceToHost);
  printf("%d\n", total);
}
