// run: --param n=100000 -- -std=c++17
// needs: cuda
// A grid-stride loop touches the same elements however many blocks the device is given.
// expect-clean
template <class Body> __global__ void for_each(size_t n, Body body) {
  for (size_t i = size_t(blockIdx.x) * blockDim.x + threadIdx.x; i < n; i += size_t(gridDim.x) * blockDim.x)
    body(i);
}

void twice(size_t n, const double *x, double *y) {
  cudaDeviceProp device;
  cudaGetDeviceProperties(&device, 0);
  // expect: in=800000 out=800000 flops=100000 parallelism=parallel
  for_each<<<4 * device.multiProcessorCount, 256>>>(n, [=] __device__(size_t i) { y[i] = 2 * x[i]; });
}
