// run: -- -std=c++17
// needs: cuda
__global__ void twice(float *x, int n) { if (threadIdx.x < n) x[threadIdx.x] *= 2; }
template <class... Parameters> void launch(void (*kernel)(Parameters...), int threads, Parameters... arguments) {
  void *table[]{(void *)&arguments...};
  auto untyped = reinterpret_cast<const void *>(kernel);
  // expect: in=400 out=400
  cudaLaunchKernel(untyped, 1, threads, table, 0, 0);
}
void f(float *x) {
  launch(twice, 128, x, 100);
  cudaLaunchConfig_t shape = {};
  shape.gridDim = 1;
  shape.blockDim = 64;
  // expect: in=200 out=200 kernel=twice
  cudaLaunchKernelEx(&shape, twice, x, 50);
}
