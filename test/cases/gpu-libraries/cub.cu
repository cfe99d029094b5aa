// run: -- -std=c++17
// needs: cuda
// expect-clean
#include <cub/cub.cuh>
__global__ void sums(const int *x, int *y, int n) {
  using Load = cub::BlockLoad<int, 128, 4>;
  using Reduce = cub::BlockReduce<int, 128>;
  __shared__ typename Load::TempStorage loading;
  __shared__ typename Reduce::TempStorage reducing;
  int items[4];
  Load(loading).Load(x + blockIdx.x * 512, items, n - blockIdx.x * 512, 0);
  const int sum = Reduce(reducing).Sum(items);
  if (threadIdx.x == 0) y[blockIdx.x] = sum;
}
void blocks(const int *x, int *y) {
  // expect: in=4000 out=8
  sums<<<2, 128>>>(x, y, 1000);
}
// The first call only asks how much storage the second needs.
// expect-function: total launches=1 declared_in=4000 declared_out=4
float total(const float *host) {
  float *x, *sum, result;
  cudaMalloc(&x, 4000);
  cudaMalloc(&sum, 4);
  cudaMemcpy(x, host, 4000, cudaMemcpyHostToDevice);
  void *scratch = nullptr;
  size_t bytes = 0;
  cub::DeviceReduce::Sum(scratch, bytes, x, sum, 1000);
  cudaMalloc(&scratch, bytes);
  // expect: in=4000 out=4 flops=1000
  cub::DeviceReduce::Sum(scratch, bytes, x, sum, 1000);
  cudaMemcpy(&result, sum, 4, cudaMemcpyDeviceToHost);
  return result;
}
void order(const int *keys, int *sorted, const double *values, double *moved) {
  void *scratch;
  size_t bytes = 1 << 20;
  cudaMalloc(&scratch, bytes);
  // expect: in=12000 out=12000
  cub::DeviceRadixSort::SortPairs(scratch, bytes, keys, sorted, values, moved, 1000);
}
